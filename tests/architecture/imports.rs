//! Which file of a crate uses which, apart from their tests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, Visibility};

pub const CRATES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates");

/// A path from the crate's root.
pub type Module = Vec<String>;

/// What one file says.
#[derive(Default)]
struct File {
    children: Vec<String>,
    /// Each name that it imports, with its path as written. A file that only passes a name on does not use it.
    imported: BTreeMap<String, Module>,
    /// The children whose names it passes on with `*`.
    globs: Vec<String>,
    paths: Vec<Module>,
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes
        .iter()
        .any(|attribute| attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string().contains("test")))
}

impl File {
    fn import(&mut self, mut path: Module, tree: &UseTree, is_used: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                return self.import([path, vec![step.ident.to_string()]].concat(), &step.tree, is_used);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree, is_used));
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), leaf.ident.to_string()),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), leaf.rename.to_string()),
            UseTree::Glob(_) if is_used => return self.paths.push(path),
            UseTree::Glob(_) => return self.globs.extend(path.pop().filter(|_| path.is_empty())),
        };
        path.push(name);
        self.paths.extend(is_used.then(|| path.clone()));
        self.imported.insert(alias, path);
    }
}

impl Visit<'_> for File {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if is_for_tests(&module.attrs) => {}
            Item::Mod(module) if module.content.is_none() => self.children.push(module.ident.to_string()),
            Item::Use(import) => self.import(Vec::new(), &import.tree, matches!(import.vis, Visibility::Inherited)),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

fn read(source: &str, module: Module, files: &mut BTreeMap<Module, File>) {
    let stem = format!("{source}/{}", module.join("/"));
    let text = [".rs", "/mod.rs", "lib.rs"].iter().find_map(|end| fs::read_to_string(format!("{stem}{end}")).ok());
    let mut file = File::default();
    file.visit_file(&syn::parse_file(&text.unwrap()).unwrap());
    file.children.iter().for_each(|child| read(source, [&module[..], std::slice::from_ref(child)].concat(), files));
    files.insert(module, file);
}

/// The file that defines what `path` means in `module`. For a name from another crate it is `module` itself.
fn resolve(mut module: Module, path: &[String], files: &BTreeMap<Module, File>) -> Module {
    let Some((first, rest)) = path.split_first() else { return module };
    let file = &files[&module];
    match first.as_str() {
        "crate" => module.clear(),
        "super" => drop(module.pop()),
        _ if file.children.contains(first) && (!rest.is_empty() || !file.imported.contains_key(first)) => {
            module.push(first.clone())
        }
        _ => match file
            .imported
            .get(first)
            .filter(|written| written[0] != *first || written.len() > 1 && file.children.contains(first))
        {
            Some(written) => return resolve(module.clone(), &[&written[..], rest].concat(), files),
            None => return file.globs.iter().find_map(|glob| passed_on(&module, glob, path, files)).unwrap_or(module),
        },
    }
    resolve(module, rest, files)
}

fn passed_on(module: &Module, child: &str, path: &[String], files: &BTreeMap<Module, File>) -> Option<Module> {
    let child = [&module[..], &[child.to_owned()]].concat();
    files.get(&child)?.imported.contains_key(&path[0]).then(|| resolve(child, path, files))
}

/// Each pair of a file of the crate with this name and another that it uses.
pub fn imports(name: &str) -> BTreeSet<(Module, Module)> {
    let mut files = BTreeMap::new();
    read(&format!("{CRATES}/{name}/src"), Vec::new(), &mut files);
    let uses = files.iter().flat_map(|(module, file)| file.paths.iter().map(move |path| (module, path)));
    uses.map(|(module, path)| (module.clone(), resolve(module.clone(), path, &files)))
        .filter(|(user, used)| user != used)
        .collect()
}
