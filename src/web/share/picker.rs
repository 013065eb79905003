//! Picks the stories that a link is for.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::options::checkbox;
use crate::model::{Story, counted};
use crate::report::Tables;
use crate::share::Pick;
use crate::web::state::use_app;
use crate::web::widgets::use_paging;

const LISTED_AT_FIRST: usize = 50;
/// Fewer stories are all in sight.
const FEWEST_TO_SEARCH: usize = 4;

#[derive(Clone, PartialEq)]
pub(super) enum PickedStories {
    All,
    /// Positions in the report's stories, ascending.
    Only(Rc<[usize]>),
}

impl PickedStories {
    pub fn one(story: usize) -> Self {
        Self::Only([story].into())
    }

    pub fn to_pick(&self, tables: &Tables) -> Pick {
        match self {
            Self::All => Pick::Everything,
            Self::Only(stories) if stories.len() == 1 => Pick::Story(stories[0]),
            Self::Only(stories) => {
                let stories = stories
                    .iter()
                    .filter_map(|&story| tables.stories.get(story));
                Pick::Findings(stories.flat_map(|it| &it.findings).copied().collect())
            }
        }
    }

    fn has(&self, story: usize) -> bool {
        match self {
            Self::All => true,
            Self::Only(stories) => stories.binary_search(&story).is_ok(),
        }
    }

    /// The same, with `story` taken out or put in. There are `count` in all.
    fn toggled(&self, story: usize, count: usize) -> Self {
        let is_picked = |&other: &usize| self.has(other) != (other == story);
        let stories: Rc<[_]> = (0..count).filter(is_picked).collect();
        if stories.len() == count {
            Self::All
        } else {
            Self::Only(stories)
        }
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct StoryPickerProps {
    pub picked: PickedStories,
    pub on_change: Callback<PickedStories>,
}

#[component]
pub(super) fn StoryPicker(StoryPickerProps { picked, on_change }: &StoryPickerProps) -> Html {
    let tables = Rc::clone(&use_app().tables);
    let count = tables.stories.len();
    let search = use_state(String::new);
    let words = search.to_lowercase();
    let found: Vec<usize> = (0..count)
        .filter(|&story| has_words(&tables.stories[story], &words, &tables))
        .collect();
    let (listed, more) = use_paging(found.len(), LISTED_AT_FIRST);

    let all = {
        let on_change = on_change.clone();
        let pick = move |is_on| match is_on {
            true => on_change.emit(PickedStories::All),
            false => on_change.emit(PickedStories::Only(Rc::default())),
        };
        checkbox(
            format!("All {count} stories"),
            *picked == PickedStories::All,
            pick,
        )
    };
    let oninput = {
        let search = search.setter();
        move |event: InputEvent| {
            search.set(event.target_unchecked_into::<HtmlInputElement>().value())
        }
    };
    let row = |&position: &usize| {
        let story = &tables.stories[position];
        let toggle = {
            let (picked, on_change) = (picked.clone(), on_change.clone());
            move |_| on_change.emit(picked.toggled(position, count))
        };
        let findings = counted(story.findings.len() as u64, "finding", "findings");
        html! {
            <li key={position} title={format!("{} ({}, {findings})", story.title, story.state.as_str())}>
                { checkbox(html! { <span>{ &story.title }</span> }, picked.has(position), toggle) }
                <button class="link" aria-label={format!("Only this story: {}", story.title)}
                    onclick={on_change.reform(move |_| PickedStories::one(position))}>{ "Only this" }</button>
            </li>
        }
    };
    html! {
        <>
            <div class="share-field">
                { all }
                if count >= FEWEST_TO_SEARCH {
                    <input type="search" aria-label="Search the stories" placeholder="Search by title, rule or name"
                        spellcheck="false" value={(*search).clone()} {oninput} />
                }
            </div>
            <div class="share-stories">
                <ul>{ for found.iter().take(listed).map(row) }</ul>
                if found.is_empty() { <p class="muted">{ "No story has these words." }</p> }
                { more }
            </div>
        </>
    }
}

/// Whether each of the `words`, in lower case, is in the story's title or in one of its findings.
fn has_words(story: &Story, words: &str, tables: &Tables) -> bool {
    if words.trim().is_empty() {
        return true;
    }
    let mut texts = vec![story.title.as_str()];
    for finding in story
        .findings
        .iter()
        .filter_map(|&it| tables.findings.get(it))
    {
        texts.extend([&*finding.rule, &finding.title]);
        texts.extend(finding.subjects.iter().map(|name| &**name));
        texts.extend(
            finding
                .objects
                .iter()
                .filter_map(|it| it.namespace.as_deref()),
        );
    }
    let text = texts.join("\n").to_lowercase();
    words.split_whitespace().all(|word| text.contains(word))
}
