//! The link from a claim to the lines that prove it.

use std::rc::Rc;

use yew::prelude::*;

use crate::model::{Citation, Evidence, grouped};
use crate::web::state::{Action, App};
use crate::web::tabs::reveal_lower_pane;

pub(crate) fn lines_link(evidence: &Evidence, app: &App) -> Html {
    let Some(first) = evidence.citations().first() else {
        return Html::default();
    };
    let source = app
        .tables
        .sources
        .get(first.source.0 as usize)
        .map_or("", |source| &source.label.name);
    let others = evidence.count() - 1;
    let (line, more) = (
        first.place.line,
        if others > 0 {
            format!(" +{}", grouped(others))
        } else {
            String::new()
        },
    );
    let (citations, app): (Rc<[Citation]>, _) = (evidence.citations().into(), app.dispatcher());
    let onclick = move |_| {
        app.dispatch(Action::Cite(citations.iter().copied().collect()));
        reveal_lower_pane();
    };
    html! { <button class="link lines-link" title={format!("{source}, line {line}")} {onclick}>{ format!("L{line}{more}") }</button> }
}
