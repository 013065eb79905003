//! Sharing in the page: the dialog, the exports, and opening what someone else shared.

mod dialog;
mod exports;
mod link_field;
mod opening;
mod options;
mod picker;
mod preview;
mod redacted;
mod reply;
pub(super) mod requests;
mod saving;
mod suspects;

pub(crate) use dialog::ShareDialog;
pub(crate) use exports::{ExportItems, save_json};
pub(crate) use opening::{SharedBanner, use_opening};
pub(crate) use redacted::{ExportRedaction, RedactTexts};

/// What a link has before its `#`.
fn base_url() -> String {
    crate::share::public_address(&own_address())
}

/// The address of this copy of the app.
fn own_address() -> String {
    let address = gloo::utils::window().location().href().unwrap_or_default();
    address
        .split(['#', '?'])
        .next()
        .unwrap_or_default()
        .to_owned()
}
