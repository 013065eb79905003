//! Ties the pane's state to the app's, and keeps asking the workers for as long as the pane lacks something.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use web_sys::Blob;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::Same;
use super::requests::{Export, Fetch};
use crate::model::{Citation, Place};
use crate::report::Tables;
use crate::search::{Cursor, Filter, Pane, Query, Scope, with_term};
use crate::web::engine::Engine;
use crate::web::host;
use crate::web::share::ExportRedaction;
use crate::web::state::{Action, App};

/// A handle on the pane that keeps its identity. Two are equal if nothing was drawn between them.
#[derive(Clone, PartialEq)]
pub(super) struct Driver {
    pub handle: Handle,
    drawing: u32,
}

#[derive(Clone, PartialEq)]
pub(super) struct Handle(Same<Shared>);

struct Shared {
    engine: Engine,
    redraw: UseForceUpdateHandle,
    app: RefCell<App>,
    pane: RefCell<Pane>,
    /// The report and the citations that the pane has been told of.
    followed: RefCell<(Rc<Tables>, Rc<[Citation]>)>,
    drawings: Cell<u32>,
    is_fetching: Cell<bool>,
    failure: RefCell<Option<String>>,
    /// The bytes of a running export.
    exported: Cell<Option<f64>>,
}

#[hook]
pub(super) fn use_driver(engine: Engine, app: &App) -> Driver {
    let redraw = use_force_update();
    let shared = use_memo((), |()| Shared {
        engine,
        redraw,
        app: RefCell::new(app.clone()),
        pane: RefCell::new(Pane::new(Filter::default())),
        followed: RefCell::default(),
        drawings: Cell::new(0),
        is_fetching: Cell::new(false),
        failure: RefCell::new(None),
        exported: Cell::new(None),
    });
    shared.drawings.set(shared.drawings.get().wrapping_add(1));
    let driver = Driver {
        drawing: shared.drawings.get(),
        handle: Handle(Same(shared)),
    };
    driver.follow(app);
    driver
}

impl std::ops::Deref for Driver {
    type Target = Handle;

    fn deref(&self) -> &Handle {
        &self.handle
    }
}

impl Handle {
    pub fn pane(&self) -> Ref<'_, Pane> {
        self.0.pane.borrow()
    }

    pub fn app(&self) -> App {
        self.0.app.borrow().clone()
    }

    pub fn failure(&self) -> Option<String> {
        self.0.failure.borrow().clone()
    }

    pub fn exported(&self) -> Option<f64> {
        self.0.exported.get()
    }

    /// For a change that alters nothing on screen until rows arrive.
    pub fn quietly<T>(&self, change: impl FnOnce(&mut Pane) -> T) -> T {
        let result = change(&mut self.0.pane.borrow_mut());
        self.fetch();
        result
    }

    pub fn change(&self, change: impl FnOnce(&mut Pane)) {
        self.quietly(change);
        self.0.redraw.force_update();
    }

    /// For a change in which the user picks a line, which the other panes then follow.
    pub fn pick(&self, change: impl FnOnce(&mut Pane)) {
        self.change(change);
        let selected = self.pane().selected.clone();
        if let Some(row) = selected {
            let citation = Citation {
                source: row.cursor.source,
                place: Place::line(row.cursor.line),
            };
            self.app().dispatch(Action::SelectLine(citation, row.time));
        }
    }

    pub fn callback<E>(&self, act: impl Fn(&Self) + 'static) -> Callback<E> {
        let handle = self.clone();
        Callback::from(move |_| act(&handle))
    }

    pub fn add_term(&self, term: &str) {
        let query = with_term(&self.pane().filter.query, term);
        self.app().dispatch(Action::SetQuery(query));
    }

    /// Starts an export, or stops the one that is running.
    pub fn toggle_export(&self) {
        if self.0.exported.take().is_none() {
            self.0.exported.set(Some(0.0));
            let handle = self.clone();
            spawn_local(async move {
                let failure = handle.export().await.err();
                handle.0.exported.set(None);
                handle.0.failure.replace(failure);
                handle.0.redraw.force_update();
            });
        }
        self.0.redraw.force_update();
    }

    async fn export(&self) -> Result<(), String> {
        let (filter, pieces) = (self.pane().filter.clone(), js_sys::Array::new());
        let (tables, mut next) = (self.app().tables.clone(), Some(Cursor::START));
        let redaction = ExportRedaction::of(&self.app());
        if let Some(excerpt) = tables.excerpt {
            pieces.push(&format!("# {excerpt}\n").into());
        }
        while let Some(from) = next {
            let request = Export {
                filter: filter.clone(),
                from,
                redaction: redaction.clone(),
            };
            let piece = self
                .0
                .engine
                .ask(request)
                .await
                .map_err(|gone| gone.to_string())??;
            let Some(bytes) = self.exported() else {
                return Ok(());
            };
            if !Rc::ptr_eq(&tables, &self.app().tables) {
                return Err("The export was stopped, because the input changed.".to_owned());
            }
            self.0.exported.set(Some(bytes + piece.text.0.size()));
            self.0.redraw.force_update();
            pieces.push(&piece.text.0);
            next = piece.next;
        }
        let whole = Blob::new_with_blob_sequence(&pieces)
            .map_err(|_| "The browser has no room for the export.")?;
        host::download("kubewake-lines.txt", &whole);
        Ok(())
    }

    fn follow(&self, app: &App) {
        self.0.app.replace(app.clone());
        let (tables, cited) = self
            .0
            .followed
            .replace((app.tables.clone(), app.cited.clone()));
        let is_new_report = !Rc::ptr_eq(&tables, &app.tables);
        self.quietly(|pane| {
            let mut filter = Filter {
                query: pane.filter.query.clone(),
                scope: pane.filter.scope,
                patterns: app.pattern_filter(),
                ..app.line_filter()
            };
            if filter.query != app.view.query && Query::parse(&app.view.query).is_ok() {
                filter.query.clone_from(&app.view.query);
            }
            if is_new_report {
                self.0.failure.take();
                pane.restart(Filter {
                    scope: Scope::default_for(app.tables.sources.len()),
                    ..filter
                });
            } else {
                pane.set_filter(filter);
            }
            if is_new_report || !Rc::ptr_eq(&cited, &app.cited) {
                pane.cite(app.cited.clone());
            }
        });
    }

    /// One request is under way at a time, so a search that is no longer wanted ends with its current round.
    fn fetch(&self) {
        if self.pane().next_ask().is_none()
            || self.failure().is_some()
            || self.0.is_fetching.replace(true)
        {
            return;
        }
        let handle = self.clone();
        spawn_local(async move {
            while let Some((generation, request)) = handle.next_request() {
                let ask = request.ask;
                match handle
                    .0
                    .engine
                    .ask(request)
                    .await
                    .map_err(|gone| gone.to_string())
                    .flatten()
                {
                    Ok(reply) => handle.0.pane.borrow_mut().take(generation, &ask, reply),
                    Err(_) if generation != handle.pane().generation => {}
                    Err(failure) => drop(handle.0.failure.replace(Some(failure))),
                }
                handle.0.redraw.force_update();
            }
            handle.0.is_fetching.set(false);
        });
    }

    fn next_request(&self) -> Option<(u32, Fetch)> {
        let pane = self.pane();
        let ask = pane.next_ask().filter(|_| self.failure().is_none())?;
        Some((
            pane.generation,
            Fetch {
                filter: pane.filter.clone(),
                reveals: pane.reveals.clone(),
                ask,
            },
        ))
    }
}
