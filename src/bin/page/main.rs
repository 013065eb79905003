//! The page's entry. Its workers load the same module.

#[cfg(target_arch = "wasm32")]
mod heap;

fn main() {
    kubewake::web::start();
}
