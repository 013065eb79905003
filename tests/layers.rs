//! Imports run one way, and the engine knows no browser, file system or clock.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// A module may import only from those before it.
const LAYERS: [&str; 18] = [
    "k8s",
    "model",
    "redact",
    "source",
    "read",
    "knowledge",
    "signal",
    "scan",
    "cluster",
    "timeline",
    "rules",
    "diagnosis",
    "report",
    "search",
    "objects",
    "share",
    "analysis",
    "web",
];

/// What stands in `src/` above all the layers.
const ENTRIES: [&str; 3] = ["bin", "lib", "fuzzing"];

/// Only `web/` may name a path that holds one of these.
const OUTSIDE_WORLD: [&str; 11] = [
    "web_sys",
    "js_sys",
    "wasm_bindgen",
    "yew",
    "gloo",
    "std::fs",
    "std::env",
    "SystemTime::now",
    "Instant::now",
    "Timestamp::now",
    "Zoned::now",
];

/// The modules in each of these folders must not import each other in a circle.
const FOLDERS_WITHOUT_CYCLES: [&str; 3] = ["scan", "share", "web::engine"];

/// The modules that still are in such a circle. Take one out when it is freed, and add none.
const KNOWN: &[&str] = &[];

/// `crate::scan::Fold` is `["scan", "Fold"]`.
type ItemPath = Vec<String>;

/// One file of `src/`, less its tests.
struct SourceFile {
    name: String,
    module: ItemPath,
    has_module_comment: bool,
    /// Every path that it names, in a `use` or in place.
    paths: Vec<NamedPath>,
    /// What each name in its own `use` items stands for.
    imports: BTreeMap<String, ItemPath>,
}

struct NamedPath {
    as_written: String,
    from_root: ItemPath,
}

static FILES: LazyLock<Vec<SourceFile>> = LazyLock::new(|| {
    let mut files = Vec::new();
    read_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &[],
        &mut files,
    );
    files
});

fn read_folder(folder: &Path, parent: &[String], files: &mut Vec<SourceFile>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let module = match stem {
            "tests" | "testing" => continue,
            "mod" | "lib" => parent.to_vec(),
            _ => [parent, &[stem.to_owned()]].concat(),
        };
        if path.is_dir() {
            read_folder(&path, &module, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let code = fs::read_to_string(&path).unwrap();
            files.push(parse(&path.display().to_string(), module, &code));
        }
    }
}

fn parse(name: &str, module: ItemPath, code: &str) -> SourceFile {
    let mut file = SourceFile {
        name: name.to_owned(),
        module,
        has_module_comment: code.starts_with("//!"),
        paths: Vec::new(),
        imports: BTreeMap::new(),
    };
    file.visit_file(&syn::parse_file(code).unwrap_or_else(|error| panic!("{name}: {error}")));
    file
}

impl SourceFile {
    /// Records a path, and returns it as seen from the crate's root.
    fn add_path(&mut self, segments: &[String]) -> ItemPath {
        let mut from_root = self.module.clone();
        for segment in segments {
            match segment.as_str() {
                "crate" => from_root.clear(),
                "super" => from_root.truncate(from_root.len().saturating_sub(1)),
                "self" => {}
                _ => from_root.push(segment.clone()),
            }
        }
        self.paths.push(NamedPath {
            as_written: segments.join("::"),
            from_root: from_root.clone(),
        });
        from_root
    }

    fn add_use(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |last: &dyn ToString| [prefix, &[last.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_use(&with(&path.ident), &path.tree),
            syn::UseTree::Group(group) => {
                for item in &group.items {
                    self.add_use(prefix, item);
                }
            }
            syn::UseTree::Name(syn::UseName {
                ident: name @ ident,
            })
            | syn::UseTree::Rename(syn::UseRename {
                ident,
                rename: name,
                ..
            }) => {
                let target = self.add_path(&with(ident));
                self.imports.insert(name.to_string(), target);
            }
            syn::UseTree::Glob(_) => {
                self.add_path(&with(&"*"));
            }
        }
    }

    /// A macro's arguments are only tokens, so a path there is a run of names with `::` between them.
    fn add_paths_in_macro(&mut self, tokens: TokenStream) {
        let mut segments = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) if colons == 2 => segments.push(name.to_string()),
                other => {
                    self.add_path(&std::mem::take(&mut segments));
                    match other {
                        TokenTree::Ident(name) => segments.push(name.to_string()),
                        TokenTree::Group(group) => self.add_paths_in_macro(group.stream()),
                        _ => {}
                    }
                }
            }
            colons = 0;
        }
        self.add_path(&segments);
    }
}

impl Visit<'_> for SourceFile {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|part| part.ident.to_string());
        self.add_path(&names.collect::<Vec<_>>());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_paths_in_macro(call.tokens.clone());
    }

    /// `pub(in crate::scan)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// The module directly inside `parent` that `path` leads to, also by way of a re-export in `parent`.
fn child_of<'a>(parent: &[String], path: &'a [String]) -> Option<&'a str> {
    let name = path.strip_prefix(parent)?.first()?;
    let parent_file = FILES.iter().find(|file| file.module == parent)?;
    match parent_file.imports.get(name) {
        Some(target) => Some(target.strip_prefix(parent)?.first()?),
        None => Some(name),
    }
}

fn depth(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|known| *known == layer)
}

/// Each file of a layer, with the layer's position in `LAYERS`.
fn layered_files() -> impl Iterator<Item = (usize, &'static SourceFile)> {
    FILES
        .iter()
        .filter_map(|file| Some((depth(file.module.first()?)?, file)))
}

#[track_caller]
fn assert_none(faults: BTreeSet<String>) {
    assert!(faults.is_empty(), "\n{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn everything_in_src_has_its_place_among_the_layers() {
    let mut faults = BTreeSet::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if depth(name).is_none() && !ENTRIES.contains(&name) && !name.starts_with('.') {
            faults.insert(format!("LAYERS lacks {name}"));
        }
    }
    assert_none(faults);
}

#[test]
fn imports_run_one_way() {
    let mut faults = BTreeSet::new();
    for (own_depth, file) in layered_files() {
        for path in &file.paths {
            let Some(target) = child_of(&[], &path.from_root) else {
                continue;
            };
            if depth(target).is_none_or(|depth| depth > own_depth) {
                faults.insert(format!("{} uses {}", file.name, path.as_written));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn the_engine_knows_no_browser_file_system_or_clock() {
    let mut faults = BTreeSet::new();
    for (_, file) in layered_files().filter(|(_, file)| file.module[0] != "web") {
        for path in &file.paths {
            let delimited = format!("::{}::", path.as_written);
            let holds = |name: &&str| delimited.contains(&format!("::{name}::"));
            if OUTSIDE_WORLD.iter().any(holds) {
                faults.insert(format!("{} uses {}", file.name, path.as_written));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn every_file_says_what_its_job_is() {
    let silent = layered_files().filter(|(_, file)| !file.has_module_comment);
    assert_none(
        silent
            .map(|(_, file)| format!("{} does not start with //!", file.name))
            .collect(),
    );
}

/// Which module of `folder` imports which other.
fn sibling_imports(folder: &str) -> BTreeSet<(&'static str, &'static str)> {
    let folder: ItemPath = folder.split("::").map(str::to_owned).collect();
    let mut imports = BTreeSet::new();
    for file in FILES.iter() {
        let Some([importer, ..]) = file.module.strip_prefix(&*folder) else {
            continue;
        };
        for path in &file.paths {
            if let Some(imported) = child_of(&folder, &path.from_root)
                && imported != importer
            {
                imports.insert((importer.as_str(), imported));
            }
        }
    }
    imports
}

fn leads_to(imports: &BTreeSet<(&str, &str)>, start: &str, goal: &str) -> bool {
    let mut seen = BTreeSet::from([start]);
    let mut pending = vec![start];
    while let Some(module) = pending.pop() {
        for &(importer, imported) in imports {
            if importer == module && seen.insert(imported) {
                pending.push(imported);
            }
        }
    }
    seen.contains(goal)
}

#[test]
fn siblings_do_not_import_each_other_in_a_circle() {
    let mut faults = BTreeSet::new();
    let mut in_circles = BTreeSet::new();
    for folder in FOLDERS_WITHOUT_CYCLES {
        let imports = sibling_imports(folder);
        assert!(!imports.is_empty(), "found no imports in {folder}");
        for &(importer, imported) in &imports {
            if !leads_to(&imports, imported, importer) {
                continue;
            }
            let module = format!("{folder}::{importer}");
            if !KNOWN.contains(&module.as_str()) {
                faults.insert(format!(
                    "{module} imports {imported}, which leads back to it"
                ));
            }
            in_circles.insert(module);
        }
    }
    for &module in KNOWN {
        if !in_circles.contains(module) {
            faults.insert(format!(
                "{module} is in no circle now: take it out of KNOWN"
            ));
        }
    }
    assert_none(faults);
}
