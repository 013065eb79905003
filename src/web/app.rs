//! The root component.

use yew::prelude::*;

use super::host;
use super::state::{self, State};

#[component]
pub(super) fn App() -> Html {
    let app = use_reducer(State::default);
    use_effect_with((), |()| host::announce_state("empty"));
    html! {
        <ContextProvider<state::App> context={app}>
            <main><h1>{ "kubewake" }</h1></main>
        </ContextProvider<state::App>>
    }
}
