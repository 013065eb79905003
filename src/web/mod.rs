//! The page: the only code that knows the browser.

mod chart;
mod engine;
mod findings;
mod focus;
mod host;
mod keys;
mod lines;
mod menu;
mod scope;
mod share;
mod shell;
mod state;
mod tabs;
mod timelines;
mod widgets;
mod words;
mod zone;

/// Mounts the app or, in a worker, waits for work.
pub fn start() {
    if let Some(port) = engine::port_of_worker() {
        let mut registry = engine::Registry::new();
        findings::register(&mut registry);
        tabs::register(&mut registry);
        lines::requests::register(&mut registry);
        share::requests::register(&mut registry);
        registry.serve(port);
        return;
    }
    let root = web_sys::window().and_then(|window| window.document()?.get_element_by_id("app"));
    if let Some(root) = root {
        yew::Renderer::<shell::Root>::with_root(root).render();
    }
}
