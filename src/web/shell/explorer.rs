//! The three panes, and the handles between them.

use web_sys::Element;
use yew::prelude::*;

use crate::web::findings::FindingsPane;
use crate::web::scope::ScopeBar;
use crate::web::state::use_app;
use crate::web::tabs::{LowerPane, Tab};
use crate::web::timelines::TimelinesPane;

/// In per cent.
const KEY_STEP: f64 = 4.0;
const LIMITS: (f64, f64) = (12.0, 88.0);

/// Each step adds a pane. All at once would hold up the page's thread, as the browser first compiles their code.
pub(super) const STEPS: usize = 3;

#[derive(PartialEq, Properties)]
pub(super) struct ExplorerProps {
    pub step: usize,
}

#[component]
pub(super) fn Explorer(&ExplorerProps { step }: &ExplorerProps) -> Html {
    let shows_list = use_app().tab != Tab::Lines;
    // Until a handle is moved, the stylesheet sizes the panes to what is in them.
    let (width, height) = (use_state(|| None), use_state(|| None));
    let style = |name: &str, share: Option<f64>| share.map(|share| format!("--{name}:{share:.2}%"));
    html! {
        <>
        <ScopeBar />
        <main class={classes!("explorer", (step < STEPS).then_some("unfinished"))} style={style("findings-width", *width)}>
            if step >= 1 { <FindingsPane /> }
            <Splitter label="Resize findings" orientation={Orientation::Vertical} on_move={move |share| width.set(share)} />
            <div class={classes!("evidence", height.map(|_| "sized"), shows_list.then_some("shows-list"))} style={style("timelines-height", *height)}>
                if step >= 3 { <TimelinesPane /> }
                <Splitter label="Resize timelines" orientation={Orientation::Horizontal} on_move={move |share| height.set(share)} />
                if step >= 2 { <LowerPane /> }
            </div>
        </main>
        </>
    }
}

/// How a splitter's own line runs.
#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Vertical,
    Horizontal,
}

#[derive(PartialEq, Properties)]
struct SplitterProps {
    label: AttrValue,
    orientation: Orientation,
    /// Gets the share of the parent that lies before the handle, or `None` after a double click.
    on_move: Callback<Option<f64>>,
}

#[component]
fn Splitter(props: &SplitterProps) -> Html {
    let (node, share, orientation) = (use_node_ref(), use_state_eq(|| 50), props.orientation);
    // The share of the parent that lies before a point of the viewport, or else before the handle.
    let share_before = {
        let node = node.clone();
        move |point: Option<(i32, i32)>| {
            let handle = node.cast::<Element>()?;
            let (own, parent) = (
                handle.get_bounding_client_rect(),
                handle.parent_element()?.get_bounding_client_rect(),
            );
            let (x, y) = point.map_or((own.left(), own.top()), |(x, y)| (x.into(), y.into()));
            let fraction = match orientation {
                Orientation::Vertical => (x - parent.left()) / parent.width(),
                Orientation::Horizontal => (y - parent.top()) / parent.height(),
            };
            Some(100.0 * fraction)
        }
    };
    use_effect({
        let (share_before, share) = (share_before.clone(), share.setter());
        move || {
            share.set(
                share_before(None)
                    .unwrap_or_default()
                    .round()
                    .clamp(0.0, 100.0) as u32,
            )
        }
    });
    let move_to = props
        .on_move
        .reform(|share: f64| Some(share.clamp(LIMITS.0, LIMITS.1)));
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event
            .target_unchecked_into::<Element>()
            .set_pointer_capture(event.pointer_id());
    };
    let onpointermove = {
        let (share_before, move_to) = (share_before.clone(), move_to.clone());
        move |event: PointerEvent| {
            let is_held = event
                .target_unchecked_into::<Element>()
                .has_pointer_capture(event.pointer_id());
            if is_held && let Some(share) = share_before(Some((event.client_x(), event.client_y())))
            {
                move_to.emit(share);
            }
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        let step = match (&*event.key(), orientation) {
            ("ArrowLeft", Orientation::Vertical) | ("ArrowUp", Orientation::Horizontal) => {
                -KEY_STEP
            }
            ("ArrowRight", Orientation::Vertical) | ("ArrowDown", Orientation::Horizontal) => {
                KEY_STEP
            }
            _ => return,
        };
        event.prevent_default();
        if let Some(share) = share_before(None) {
            move_to.emit(share + step);
        }
    };
    html! {
        <div class="splitter" ref={node} role="separator" tabindex="0" aria-label={&props.label} aria-valuenow={share.to_string()}
            aria-orientation={if orientation == Orientation::Vertical { "vertical" } else { "horizontal" }}
            {onpointerdown} {onpointermove} {onkeydown} ondblclick={props.on_move.reform(|_| None)} />
    }
}
