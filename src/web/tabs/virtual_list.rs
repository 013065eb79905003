//! A list of any length, of which only the rows in view are in the document. All rows are equally tall.

use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::web::keys::use_shortcuts;

/// Firefox gives no element much over 17 million pixels. A longer list scrolls by more than a row for each row's height.
const TALLEST: f64 = 8e6;
/// Drawn above the first row in view, and below the last.
const SPARE_ROWS: usize = 8;

#[derive(Clone, PartialEq, Properties)]
pub(super) struct VirtualListProps {
    pub label: AttrValue,
    pub count: usize,
    /// Gives the cells of a row.
    pub cells: Callback<usize, Html>,
    /// The row that the keyboard is on. It is kept in view.
    pub current: Option<usize>,
    pub on_move: Callback<usize>,
    pub on_click: Callback<usize>,
    /// Gets the current row with any key that moves nothing, and returns whether it used the key.
    pub on_key: Callback<(usize, String), bool>,
}

/// The list's sizes and position, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Viewport {
    row_height: f64,
    height: f64,
    scroll_top: f64,
}

impl Viewport {
    fn of(list: &HtmlElement) -> Option<Self> {
        let row = list.query_selector("[role=row]").ok()??;
        Some(Self {
            row_height: row.get_bounding_client_rect().height().max(1.0),
            height: list.client_height().into(),
            scroll_top: list.scroll_top().into(),
        })
    }

    fn rows_in_view(&self) -> f64 {
        self.height / self.row_height
    }

    fn whole_height(&self, count: usize) -> f64 {
        TALLEST.min(count as f64 * self.row_height)
    }

    fn pixels_per_row(&self, count: usize) -> f64 {
        if self.whole_height(count) < TALLEST {
            return self.row_height;
        }
        (TALLEST - self.height) / (count as f64 - self.rows_in_view())
    }

    /// The row at the top edge, with the share of it that lies above.
    fn top_row(&self, count: usize) -> f64 {
        let last_top = (count as f64 - self.rows_in_view()).max(0.0);
        last_top.min(self.scroll_top / self.pixels_per_row(count))
    }

    /// Where to scroll to so that a row shows: just far enough for a neighbour, and else with it in the middle.
    fn scroll_top_for(&self, row: usize, count: usize) -> Option<f64> {
        let (row, top, in_view) = (row as f64, self.top_row(count), self.rows_in_view());
        let new_top = if row < top - 2.0 || row > top + in_view + 1.0 {
            row - in_view / 2.0
        } else if row < top {
            row
        } else if row + 1.0 > top + in_view {
            row + 1.0 - in_view
        } else {
            return None;
        };
        Some((new_top * self.pixels_per_row(count)).ceil())
    }
}

pub(super) fn focus_list() {
    if let Ok(Some(list)) = document().query_selector(".virtual-list") {
        let _ = list.unchecked_into::<HtmlElement>().focus();
    }
}

#[component]
pub(super) fn VirtualList(props: &VirtualListProps) -> Html {
    let (node, count) = (use_node_ref(), props.count);
    let viewport = use_state_eq(|| Viewport {
        row_height: 24.0,
        height: 0.0,
        scroll_top: 0.0,
    });
    let measure = {
        let (node, setter) = (node.clone(), viewport.setter());
        Callback::from(move |()| {
            if let Some(viewport) = node.cast().as_ref().and_then(Viewport::of) {
                setter.set(viewport);
            }
        })
    };
    use_effect_with((props.current, count, viewport.row_height), {
        let node = node.clone();
        move |&(current, count, _)| {
            if let Some(list) = node.cast::<HtmlElement>()
                && let Some(viewport) = Viewport::of(&list)
                && let Some(top) = viewport.scroll_top_for(current.unwrap_or(0), count)
            {
                list.set_scroll_top(top as i32);
            }
        }
    });
    use_effect({
        let measure = measure.clone();
        move || measure.emit(())
    });

    let latest = use_mut_ref(|| props.clone());
    latest.replace(props.clone());
    use_shortcuts(move |key| {
        let props = latest.borrow().clone();
        match key.key().as_str() {
            "j" => props.step(1),
            "k" => props.step(-1),
            _ => return false,
        }
        true
    });
    let onkeydown = {
        let (props, page) = (props.clone(), viewport.rows_in_view() as isize);
        move |event: KeyboardEvent| {
            let is_modified = event.ctrl_key() || event.meta_key() || event.alt_key();
            if !is_modified && props.press(event.key(), page) {
                event.prevent_default();
            }
        }
    };

    // The list is never taller than the window, so a pane that grows needs no new rows.
    let window_height = window().inner_height().ok().and_then(|it| it.as_f64());
    let most_in_view = (window_height.unwrap_or_default() / viewport.row_height) as usize;
    let top_row = viewport.top_row(count);
    let first = (top_row as usize).saturating_sub(SPARE_ROWS);
    let end = count.min(first + most_in_view + 2 * SPARE_ROWS);
    let offset =
        top_row * viewport.pixels_per_row(count) - (top_row - first as f64) * viewport.row_height;
    let id = |row: usize| format!("list-row-{row}");
    let rows = (first..end).map(|row| {
        html! {
            <div key={row} id={id(row)} role="row" aria-rowindex={(row + 1).to_string()}
                aria-selected={(props.current == Some(row)).to_string()} onclick={props.on_click.reform(move |_| row)}>
                { props.cells.emit(row) }
            </div>
        }
    });
    let current = props.current.filter(|row| (first..end).contains(row));
    html! {
        <div ref={node} class="virtual-list" role="grid" tabindex="0" aria-label={&props.label} aria-rowcount={count.to_string()}
            aria-activedescendant={current.map(id)} onscroll={measure.reform(drop)} {onkeydown}>
            <div role="presentation" style={format!("height:{:.0}px", viewport.whole_height(count))}>
                <div role="rowgroup" style={format!("translate:0 {offset:.0}px")}>{ for rows }</div>
            </div>
        </div>
    }
}

impl VirtualListProps {
    fn step(&self, rows: isize) {
        let row = self
            .current
            .map_or(0, |row| row.saturating_add_signed(rows));
        self.go_to(row);
    }

    fn go_to(&self, row: usize) {
        if let Some(last) = self.count.checked_sub(1) {
            self.on_move.emit(row.min(last));
        }
    }

    /// Returns whether it used the key.
    fn press(&self, key: String, page: isize) -> bool {
        match key.as_str() {
            "ArrowDown" => self.step(1),
            "ArrowUp" => self.step(-1),
            "PageDown" => self.step(page),
            "PageUp" => self.step(-page),
            "Home" => self.go_to(0),
            "End" => self.go_to(self.count),
            _ => return self.on_key.emit((self.current.unwrap_or(0), key)),
        }
        true
    }
}

/// One cell of a row.
pub(super) fn cell(class: impl Into<Classes>, text: impl Into<AttrValue>) -> Html {
    let text = text.into();
    html! { <span role="gridcell" class={class.into()} title={text.clone()}>{ text }</span> }
}

/// A cell that is cut in its middle, since replicas differ only in the ends of their names.
pub(super) fn name_cell(class: &'static str, name: &str) -> Html {
    const KEPT_AT_END: usize = 6;
    let cut = name.char_indices().nth_back(KEPT_AT_END - 1);
    let (start, end) = name.split_at(cut.map_or(0, |(offset, _)| offset));
    html! {
        <span role="gridcell" class={classes!(class, "keeps-end")} title={name.to_owned()}>
            <span>{ start }</span><span>{ end }</span>
        </span>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reaches_the_last_of_more_rows_than_an_element_can_hold() {
        let mut viewport = Viewport {
            row_height: 24.0,
            height: 240.0,
            scroll_top: 0.0,
        };
        for count in [100, 5_000_000] {
            assert_eq!(viewport.scroll_top_for(9, count), None);
            let wanted = viewport.scroll_top_for(count - 1, count).unwrap();
            viewport.scroll_top = wanted.min(viewport.whole_height(count) - viewport.height);
            assert_eq!(viewport.top_row(count).round(), count as f64 - 10.0);
            viewport.scroll_top = 0.0;
        }
    }
}
