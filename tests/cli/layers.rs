//! The rules of `docs/architecture.md` that can be read off what the source imports.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

use crate::support::repo;

/// Each may use only those before it.
const LAYERS: [&str; 19] = [
    "text",
    "rng",
    "error",
    "exec",
    "files",
    "pool",
    "input",
    "statement",
    "program",
    "problem",
    "builtin",
    "formats",
    "record",
    "judge",
    "search",
    "campaign",
    "setter",
    "report",
    "cli",
];

/// A path from the crate's root, or from the name of another crate.
type Name = Vec<String>;

/// What one file of the product defines and uses, apart from its tests.
#[derive(Default)]
struct Module {
    defines: BTreeSet<String>,
    /// By the name that each has here.
    imports: BTreeMap<String, Name>,
    /// Its private imports, and every path and macro in its code.
    mentions: Vec<Name>,
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let condition = |attribute: &syn::Attribute| Some(attribute.meta.require_list().ok()?.tokens.to_string());
    attributes
        .iter()
        .filter(|it| it.path().is_ident("cfg"))
        .filter_map(condition)
        .any(|it| it.contains("test"))
}

impl Module {
    fn import(&mut self, tree: &UseTree, mut path: Name, is_private: bool) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                return self.import(&step.tree, [path, vec![step.ident.to_string()]].concat(), is_private);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.import(it, path.clone(), is_private));
            }
            UseTree::Glob(_) => return self.mentions.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(name) => (&name.ident, Some(name.rename.to_string())),
        };
        path.extend((last != "self").then(|| last.to_string()));
        self.mentions.extend(is_private.then(|| path.clone()));
        self.imports.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(it) if is_for_tests(&it.attrs) => {}
            Item::Use(it) => self.import(&it.tree, Vec::new(), matches!(it.vis, syn::Visibility::Inherited)),
            Item::Mod(it) if is_for_tests(&it.attrs) => {}
            Item::Mod(it) if it.content.is_none() => _ = self.defines.insert(format!("mod {}", it.ident)),
            Item::Mod(_) => {}
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

struct Product(BTreeMap<Name, Module>);

impl Product {
    fn read() -> Self {
        let (mut modules, mut unread) = (BTreeMap::new(), vec![vec!["crate".to_owned()]]);
        while let Some(name) = unread.pop() {
            let stem = repo(&format!("src/{}", name[1..].join("/")));
            let files = [format!("{stem}.rs"), format!("{stem}/mod.rs"), format!("{stem}/lib.rs")];
            let text =
                std::fs::read_to_string(files.iter().find(|file| Path::new(file).exists()).unwrap()).unwrap();
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&text).unwrap());
            unread.extend(
                module.defines.iter().map(|child| [name.clone(), vec![child[4..].to_owned()]].concat()),
            );
            modules.insert(name, module);
        }
        assert!(modules.len() > 200);
        Self(modules)
    }

    /// Where `path`, as written in `module`, leads once every import on the way has been followed.
    fn resolve(&self, module: &Name, path: &[String]) -> Name {
        let Some((first, rest)) = path.split_first() else { return module.clone() };
        let child = [module.clone(), vec![first.clone()]].concat();
        let import = self.0[module].imports.get(first);
        // `use memchr::memchr` names a crate first, and not itself.
        let import = import.filter(|target| target[0] != *first || self.0.contains_key(&child));
        let is_module = self.0.contains_key(&child) && !(rest.is_empty() && import.is_some());
        let start = match (first.as_str(), import) {
            ("crate", _) => vec!["crate".to_owned()],
            ("self", _) => module.clone(),
            ("super", _) => module[..module.len() - 1].to_vec(),
            _ if is_module => child,
            (_, Some(target)) => self.resolve(module, target),
            ("std" | "libc" | "rustix" | "clap", _) => return path.to_vec(),
            _ => return child,
        };
        if self.0.contains_key(&start) { self.resolve(&start, rest) } else { [start, rest.to_vec()].concat() }
    }

    /// Each module with each thing that it uses, wherever that is defined.
    fn uses(&self) -> impl Iterator<Item = (&Name, Name)> {
        let all =
            self.0.iter().flat_map(|(name, module)| module.mentions.iter().map(move |path| (name, path)));
        all.filter(|(name, _)| name.len() > 1).map(|(name, path)| (name, self.resolve(name, path)))
    }
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let place =
        |name: &Name| LAYERS.iter().position(|layer| *layer == name[1]).unwrap_or_else(|| panic!("{name:?}"));
    for (user, used) in Product::read().uses().filter(|(_, used)| used[0] == "crate" && used.len() > 1) {
        assert!(place(&used) <= place(user), "{user:?} uses {used:?}");
        let is_pure = ["text", "rng", "input"].contains(&used[1].as_str());
        assert!(user[1] != "input" || is_pure, "{user:?} uses {used:?}");
    }
}

#[test]
fn no_modules_of_one_folder_use_each_other() {
    let product = Product::read();
    let mut edges: BTreeSet<(Name, Name)> = BTreeSet::new();
    for (user, used) in product.uses().filter(|(_, used)| used[0] == "crate" && !product.0.contains_key(used))
    {
        let home =
            (1..used.len()).rev().map(|end| &used[..end]).find(|name| product.0.contains_key(*name)).unwrap();
        let depth = user.iter().zip(home).take_while(|(a, b)| a == b).count() + 1;
        edges
            .insert((user.iter().take(depth).cloned().collect(), home.iter().take(depth).cloned().collect()));
    }
    // A folder's own file is a sibling of the files in it, and not the folder.
    let mut edges: Vec<_> = edges
        .into_iter()
        .filter(|(from, to)| from != to)
        .map(|(from, to)| {
            let depth = from.len().max(to.len());
            [from, to]
                .map(|name| format!("{}{}", name.join("::"), if name.len() < depth { "::mod" } else { "" }))
        })
        .collect();
    assert!(edges.len() > 200);
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) =
            edges.iter().map(|[a, b]| (a.clone(), b.clone())).unzip();
        let before = edges.len();
        edges.retain(|[from, to]| used.contains(from) && users.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "{edges:#?}");
}

#[test]
fn system_calls_files_and_printing_stay_in_their_layers() {
    let rules: [(&[&str], &[&str]); 4] = [
        (&["libc", "rustix", "std::os", "std::process::Command", "std::process::Stdio"], &["exec"]),
        (&["std::io::stdout", "std::io::stderr", "println", "eprintln"], &["report", "cli"]),
        (&["clap"], &["formats", "cli"]),
        (
            &["std::fs", "std::env", "std::time::Instant"],
            &LAYERS.map(|layer| if ["text", "input", "statement"].contains(&layer) { "" } else { layer }),
        ),
    ];
    let mut allowed = BTreeSet::new();
    for (user, used) in Product::read().uses() {
        let path =
            if used.starts_with(user) { used[user.len()..].join("::") } else { used.join("::") } + "::";
        for (rule, (barred, layers)) in rules.iter().enumerate() {
            if barred.iter().any(|start| path.starts_with(&format!("{start}::"))) {
                assert!(layers.contains(&user[1].as_str()), "{user:?} uses {path}");
                allowed.insert(rule);
            }
        }
    }
    assert_eq!(allowed.len(), rules.len(), "a rule matches nothing");
}
