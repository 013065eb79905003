//! The page: the only code that knows the browser.

mod app;
mod engine;
mod host;
mod lines;
mod state;
mod widgets;
mod zone;

/// Mounts the app or, in a worker, waits for work.
pub fn start() {
    if engine::serve_if_worker() {
        return;
    }
    let root = web_sys::window().and_then(|window| window.document()?.get_element_by_id("app"));
    if let Some(root) = root {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
