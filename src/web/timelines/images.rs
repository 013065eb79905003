//! Saves the timelines, as they are zoomed and folded now, as a picture.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

use super::canvas::Canvas;
use super::stage::{scene, window_of};
use crate::web::chart::{Frame, Picture, Scene, Svg};
use crate::web::engine::Engine;
use crate::web::host;
use crate::web::share::{ExportRedaction, RedactTexts};
use crate::web::state::State;

const PNG_DENSITY: f64 = 2.0;

pub(crate) fn save_svg(app: &State, engine: &Engine) {
    with_picture(app, engine, |picture, canvas| {
        let colour = |ink| canvas.theme.colour(ink).to_owned();
        let mut svg = Svg::new(&colour);
        picture.paint(&mut svg);
        host::download_text(
            "kubewake-timelines.svg",
            "image/svg+xml",
            &svg.finish(picture.size(), &canvas.theme.font_family),
        );
    });
}

pub(crate) fn save_png(app: &State, engine: &Engine) {
    with_picture(app, engine, |picture, canvas| {
        canvas.begin(picture.size(), PNG_DENSITY);
        picture.paint(canvas);
        let save = |blob: Option<Blob>| {
            if let Some(blob) = blob {
                host::download("kubewake-timelines.png", &blob);
            }
        };
        let _ = canvas
            .element
            .to_blob(Closure::once_into_js(save).unchecked_ref());
    });
}

/// The chart is redacted before it is drawn, since drawing cuts labels, and half a name cannot be told.
fn with_picture(app: &State, engine: &Engine, save: fn(&Picture, &mut Canvas)) {
    let app = app.clone();
    let mut chart = (*app.chart).clone();
    let mut title = app.title().unwrap_or("Timelines").to_owned();
    let mut texts = vec![title.clone()];
    chart.rewrite_texts(&mut |text| {
        texts.push(text.to_owned());
        None
    });
    let reply = engine.ask(RedactTexts(texts, ExportRedaction::of(&app)));
    spawn_local(async move {
        let (Ok(redacted), Some(mut canvas)) = (reply.await, new_canvas()) else {
            return;
        };
        let mut redacted = redacted.into_iter();
        title = redacted.next().flatten().unwrap_or(title);
        if app.tables.excerpt.is_some() {
            // At the start, since a long title loses its end.
            title.insert_str(0, "From an excerpt: ");
        }
        chart.rewrite_texts(&mut |_| redacted.next().flatten());
        let metrics = canvas.metrics();
        let scene = Scene {
            chart: &chart,
            ..scene(&app, Frame::default(), window_of(&app), &metrics)
        };
        save(&Picture::new(scene, &title), &mut canvas);
    });
}

fn new_canvas() -> Option<Canvas> {
    Canvas::new(document().create_element("canvas").ok()?.unchecked_into())
}
