//! The zone that times are shown in, and what was assumed where the input's times lack something.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{self, TimeZone};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::about::CloseProps;
use crate::model::{AssumptionKind, Settings, spell_instant};
use crate::web::findings::lines_link;
use crate::web::state::{Action, App, State, use_app, use_engine};
use crate::web::widgets::{Dialog, Field, use_steps};
use crate::web::zone::Zone;

const KINDS: [AssumptionKind; 3] = [
    AssumptionKind::Year,
    AssumptionKind::Zone,
    AssumptionKind::Capture,
];
/// The assumptions of one kind that the dialog lists. A bundle can have one for each of thousands of sources.
const MOST_LISTED: usize = 3;

/// The list has 600 zones, and fills up in this many steps once the report is there.
const ZONE_STEPS: usize = 6;
const ZONE_PAUSE_MS: u32 = 150;

/// Names and labels: UTC, the local zone, and then all by name.
fn zones() -> Vec<(String, String)> {
    let local = TimeZone::system()
        .iana_name()
        .filter(|&name| name != "UTC")
        .map(str::to_owned);
    let mut names: Vec<_> = tz::db().available().map(|name| name.to_string()).collect();
    names.retain(|name| name.contains('/') && Some(name) != local.as_ref());
    names.sort();
    let local = local.map(|name| (name.clone(), format!("Local ({name})")));
    let plain = |name: String| (name.clone(), name);
    [plain("UTC".to_owned())]
        .into_iter()
        .chain(local)
        .chain(names.into_iter().map(plain))
        .collect()
}

#[component]
pub(super) fn ZonePicker() -> Html {
    let (app, step) = (use_app(), use_steps(ZONE_STEPS, ZONE_PAUSE_MS));
    let zones = use_memo(
        step > 0,
        |&is_due| if is_due { zones() } else { Vec::new() },
    );
    let options = use_memo((app.zone.name().to_owned(), step), |(shown, step)| {
        let option = |name: &str, label: &str| {
            html! { <option key={name} value={name.to_owned()} selected={name == shown}>{ label }</option> }
        };
        let listed = &zones[..zones.len() * step / ZONE_STEPS];
        let unlisted = listed
            .iter()
            .all(|(name, _)| name != shown)
            .then(|| option(shown, shown));
        listed
            .iter()
            .map(|(name, label)| option(name, label))
            .chain(unlisted)
            .collect::<Html>()
    });
    let onchange = move |event: Event| {
        let name = event.target_unchecked_into::<HtmlSelectElement>().value();
        app.dispatch(Action::SetZone(Some(name).filter(|name| name != "UTC")));
    };
    html! { <select class="quiet zone" aria-label="Show times in" title="Show times in" {onchange}>{ (*options).clone() }</select> }
}

/// For the top bar: `Assumed: year 2021, zone UTC`.
pub(super) fn spell_assumptions(app: &State) -> String {
    let spell = |kind, value: &str| match kind {
        AssumptionKind::Year => format!("year {value}"),
        AssumptionKind::Zone => format!("zone {value}"),
        AssumptionKind::Capture => format!("captured {}", in_zone(value, &app.zone, "%T %Z")),
    };
    let (mut set, mut assumed) = (Vec::new(), Vec::new());
    for kind in KINDS {
        match setting(&app.outcome.settings, kind) {
            Some(value) => set.push(spell(kind, &value)),
            None => assumed.extend(
                app.tables
                    .assumptions
                    .iter()
                    .find(|one| one.kind == kind)
                    .map(|one| spell(kind, &one.value)),
            ),
        }
    }
    let lists = [("Assumed", assumed), ("Set", set)]
        .into_iter()
        .filter(|(_, list)| !list.is_empty());
    let lists: Vec<_> = lists
        .map(|(name, list)| format!("{name}: {}", list.join(", ")))
        .collect();
    if lists.is_empty() {
        "Clock".to_owned()
    } else {
        lists.join(" · ")
    }
}

/// Writes an RFC 3339 time anew, with a `strftime` pattern.
fn in_zone(time: &str, zone: &Zone, pattern: &str) -> String {
    match time.parse::<Timestamp>() {
        Ok(time) => zone.format(time.as_microsecond(), pattern),
        Err(_) => time.to_owned(),
    }
}

/// A value as the dialog shows it, and takes it back.
fn spell_value(kind: AssumptionKind, value: &str, zone: &Zone) -> String {
    if kind == AssumptionKind::Capture && *zone != Zone::default() {
        in_zone(value, zone, "%FT%T%.f%:z")
    } else {
        value.to_owned()
    }
}

/// A time that is typed with no offset is in the zone that the page shows times in, if one was picked.
fn with_offset(text: &str, zone: &Zone) -> Option<String> {
    let text = text.trim();
    if *zone == Zone::default() || text.parse::<Timestamp>().is_ok() {
        return None;
    }
    let time = zone.0.to_timestamp(text.parse::<DateTime>().ok()?).ok()?;
    Some(time.to_string())
}

fn setting(settings: &Settings, kind: AssumptionKind) -> Option<String> {
    match kind {
        AssumptionKind::Year => settings.year.map(|year| year.to_string()),
        AssumptionKind::Zone => settings.zone.clone(),
        AssumptionKind::Capture => settings.captured_at.map(spell_instant),
    }
}

fn with_setting(
    settings: Settings,
    kind: AssumptionKind,
    text: &str,
    zone: &Zone,
) -> Result<Settings, String> {
    let text = Some(text.trim()).filter(|text| !text.is_empty());
    let changed = match kind {
        AssumptionKind::Year => {
            let year = text.map(|text| {
                text.parse()
                    .map_err(|_| format!("{text:?} is not a year. Give one such as 2024."))
            });
            settings.with_year(year.transpose()?)
        }
        AssumptionKind::Zone => settings.with_zone(text),
        AssumptionKind::Capture => {
            let exact = text.and_then(|text| with_offset(text, zone));
            settings.with_captured_at(exact.as_deref().or(text))
        }
    };
    changed.map_err(|invalid| invalid.to_string())
}

#[component]
pub(super) fn ClockDialog(props: &CloseProps) -> Html {
    let (app, engine) = (use_app(), use_engine());
    // The report's own settings lag behind while it is being made again.
    let settings = use_mut_ref(|| app.outcome.settings.clone());
    let rows = KINDS.map(|kind| {
        let (label, purpose, example) = match kind {
            AssumptionKind::Year => (
                "Year",
                "For stamps that have none, as in klog and journald.",
                "2024",
            ),
            AssumptionKind::Zone => (
                "Zone of the logs",
                "For stamps that have none: a name, or an offset such as +05:30.",
                "UTC",
            ),
            AssumptionKind::Capture => (
                "Captured at",
                "When kubectl ran. It turns ages such as 5m into times.",
                "2024-03-01T10:02:11Z",
            ),
        };
        let assumed = app.tables.assumptions.iter().find(|one| one.kind == kind);
        let placeholder = assumed.map_or_else(
            || format!("such as {example}"),
            |one| format!("{} (assumed)", spell_value(kind, &one.value, &app.zone)),
        );
        let value = setting(&settings.borrow(), kind).unwrap_or_default();
        let value = spell_value(kind, &value, &app.zone);
        let zone = app.zone.clone();
        let on_commit = {
            let (app, engine, settings) = (app.dispatcher(), engine.clone(), settings.clone());
            move |text: String| {
                let changed = with_setting(settings.borrow().clone(), kind, &text, &zone)?;
                settings.replace(changed.clone());
                engine.set_settings(changed);
                app.dispatch(Action::MarkUnsaved);
                Ok(())
            }
        };
        html! {
            <div class="setting">
                <div><strong>{ label }</strong><p class="muted">{ purpose }</p></div>
                <Field {label} {value} {placeholder} {on_commit} />
                { reasons(kind, &app, &props.on_close) }
            </div>
        }
    });
    html! {
        <Dialog title="Clock" on_close={&props.on_close}>
            <p>{ "Where a time lacks its year, zone or anchor, kubewake works it out or assumes it. What you set here overrules that." }</p>
            { for rows }
        </Dialog>
    }
}

fn reasons(kind: AssumptionKind, app: &App, on_close: &Callback<()>) -> Html {
    let assumptions = app
        .tables
        .assumptions
        .iter()
        .filter(|one| one.kind == kind)
        .take(MOST_LISTED);
    let reasons = assumptions.map(|one| {
        html! {
            <p class="notice reason">
                <span><strong>{ spell_value(kind, &one.value, &app.zone) }</strong>{ format!(": {}", one.why) }</span>
                <span onclick={on_close.reform(drop)}>{ lines_link(&one.evidence, app) }</span>
            </p>
        }
    });
    reasons.collect()
}
