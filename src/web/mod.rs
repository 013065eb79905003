//! The page: the only code that knows the browser.

mod app;
mod host;
mod state;
mod widgets;
mod zone;

/// Mounts the app. In a worker there is no window, and nothing to mount.
pub fn start() {
    let root = web_sys::window().and_then(|window| window.document()?.get_element_by_id("app"));
    if let Some(root) = root {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
