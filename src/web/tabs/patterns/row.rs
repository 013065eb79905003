//! One pattern as a row, on screen and in CSV.

use yew::prelude::*;

use super::{hiding_of, toggle_hiding};
use crate::model::{Basis, Evidence, Level, Micros, Moment, grouped, spell_instant};
use crate::report::Tables;
use crate::search::{LinePattern, SPARKLINE_BARS, Trend};
use crate::web::findings::lines_link;
use crate::web::state::App;
use crate::web::tabs::events::spell_when;
use crate::web::tabs::export::evidence_cell;
use crate::web::tabs::virtual_list::cell;

pub(super) const CSV_HEADER: &str =
    "level,count,count_in_range,trend,first,last,pattern,sample,evidence";

/// `span` is the time that the sparkline shows.
pub(super) fn cells(pattern: &LinePattern, span: (Micros, Micros), app: &App) -> Html {
    let spell = |micros| {
        let basis = Basis::Stated;
        spell_when(Some(Moment { micros, basis }), app)
    };
    let times = match pattern.times {
        Some((first, last)) if spell(first) != spell(last) => {
            format!("{} – {}", spell(first), spell(last))
        }
        Some((only, _)) => spell(only),
        None => "no time".to_owned(),
    };
    let is_hidden = hiding_of(pattern, app).is_some();
    let toggle = {
        let (pattern, app) = (pattern.clone(), app.clone());
        move |event: MouseEvent| {
            event.stop_propagation();
            toggle_hiding(&pattern, &app);
        }
    };
    html! {
        <>
            { cell("count", grouped(pattern.count_in_range)) }
            <span role="gridcell" class="marks">
                if pattern.trend != Trend::Steady { <span class="chip trend">{ spell_trend(pattern.trend) }</span> }
                <span class={classes!("level", level_name(pattern.level))}>{ level_name(pattern.level) }</span>
            </span>
            { cell(classes!("text", "mono", is_hidden.then_some("is-hidden")), pattern.text.clone()) }
            { cell("sample mono", pattern.sample.text.clone()) }
            { sparkline(pattern, span, app.line_range()) }
            { cell("times", times) }
            <span role="gridcell" class="hide">
                <button class="button quiet" tabindex="-1" aria-pressed={is_hidden.to_string()} title="Hide its lines (x)" onclick={toggle}>
                    { "Hide" }
                </button>
            </span>
        </>
    }
}

/// What the row has no room for.
pub(super) fn details(pattern: &LinePattern, app: &App) -> Html {
    html! {
        <div class="row-details" role="group" aria-label="The selected pattern" tabindex="0">
            <p class="mono">{ &pattern.text }</p>
            <p class="mono muted">{ &pattern.sample.text }{ " " }{ lines_link(&Evidence::of(pattern.sample.citation), app) }</p>
        </div>
    }
}

fn level_name(level: Level) -> &'static str {
    match level {
        Level::None => "",
        Level::Debug => "debug",
        Level::Info => "info",
        Level::Warning => "warning",
        Level::Error => "error",
        Level::Fatal => "fatal",
    }
}

fn spell_trend(trend: Trend) -> String {
    match trend {
        Trend::New => "new".to_owned(),
        Trend::Risen(times) => format!("up {}×", grouped(times.into())),
        Trend::Steady => String::new(),
    }
}

/// Bars of one unit's width, with the range shaded behind them.
fn sparkline(
    pattern: &LinePattern,
    (first, last): (Micros, Micros),
    range: Option<(Micros, Micros)>,
) -> Html {
    const HEIGHT: f64 = 16.0;
    const LEAST_HEIGHT: f64 = 2.0;
    let most = pattern.sparkline.into_iter().max().unwrap_or(0);
    let mut bars = String::new();
    for (x, lines) in pattern
        .sparkline
        .into_iter()
        .enumerate()
        .filter(|&(_, lines)| lines > 0)
    {
        let height = LEAST_HEIGHT.max(HEIGHT * f64::from(lines) / f64::from(most));
        bars += &format!("M{x} {HEIGHT}v-{height:.1}h.8V{HEIGHT}z");
    }
    let x = |time: Micros| {
        let share = time.saturating_sub(first) as f64 / last.saturating_sub(first).max(1) as f64;
        share.clamp(0.0, 1.0) * SPARKLINE_BARS as f64
    };
    let shade = range.map(|(from, to)| format!("M{:.2} 0H{:.2}V{HEIGHT}H{0:.2}z", x(from), x(to)));
    html! {
        <span role="gridcell" class={classes!("sparkline", level_name(pattern.level))}>
            <svg viewBox={format!("0 0 {SPARKLINE_BARS} {HEIGHT}")} preserveAspectRatio="none" aria-hidden="true">
                if let Some(shade) = shade { <path class="range" d={shade} /> }
                <path d={bars} />
            </svg>
        </span>
    }
}

pub(super) fn as_csv(pattern: &LinePattern, tables: &Tables) -> Vec<String> {
    let (first, last) = pattern.times.unzip();
    vec![
        level_name(pattern.level).to_owned(),
        pattern.count.to_string(),
        pattern.count_in_range.to_string(),
        spell_trend(pattern.trend),
        first.map(spell_instant).unwrap_or_default(),
        last.map(spell_instant).unwrap_or_default(),
        pattern.text.clone(),
        pattern.sample.text.clone(),
        evidence_cell(&Evidence::of(pattern.sample.citation), tables),
    ]
}
