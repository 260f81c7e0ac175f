//! Holds the source to the architecture page: what each layer may use, and that no files import each other.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each module's path from the crate's root, and its code without comments or tests.
fn modules(folder: &Path, prefix: &[String]) -> BTreeMap<Vec<String>, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_string();
        let name = if stem == "mod" { prefix.to_vec() } else { [prefix, std::slice::from_ref(&stem)].concat() };
        if path.is_dir() {
            found.extend(modules(&path, &name));
        } else if path.extension().is_some_and(|extension| extension == "rs")
            && !["lib", "main", "tests", "fuzzing"].contains(&stem.as_str())
        {
            let text = fs::read_to_string(path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            found.insert(name, code.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n"));
        }
    }
    found
}

/// Every path in the code, with `use` trees spelt out.
fn paths(code: &str) -> Vec<Vec<String>> {
    let spaced = code
        .replace("::{", " :{ ")
        .replace("::", " :: ")
        .replace(['}'], " } ")
        .replace(|c: char| !c.is_alphanumeric() && !"_:{} ".contains(c), " , ");
    let (mut found, mut prefixes, mut path, mut goes_on) = (Vec::new(), Vec::<Vec<String>>::new(), Vec::new(), false);
    for word in spaced.split_whitespace() {
        match word {
            "::" => {}
            ":{" => prefixes.push(path.clone()),
            "}" => _ = prefixes.pop(),
            "," => {}
            name => {
                if !goes_on {
                    path = prefixes.last().cloned().unwrap_or_default();
                }
                path.push(name.into());
                found.push(path.clone());
            }
        }
        goes_on = word == "::";
    }
    found
}

/// For each module, the others that it names something from.
fn imports() -> BTreeMap<Vec<String>, BTreeSet<Vec<String>>> {
    let modules = modules(&Path::new(ROOT).join("src"), &[]);
    let used = |(own, code): (&Vec<String>, &String)| {
        let from_root = |path: &[String]| match path[0].as_str() {
            "crate" => path[1..].to_vec(),
            "super" => [&own[..own.len() - 1], &path[1..]].concat(),
            _ => [own, path].concat(),
        };
        let paths = paths(code);
        // After `use super::threads`, a path may start with `threads`.
        let imported = paths
            .iter()
            .filter(|path| path.len() > 1)
            .map(|path| from_root(path))
            .filter(|full| modules.contains_key(full));
        let by_name: BTreeMap<_, _> = imported.filter_map(|full| Some((full.last()?.clone(), full))).collect();
        let holder = |path: &Vec<String>| {
            let full = by_name.get(&path[0]).map_or_else(|| from_root(path), |module| [module, &path[1..]].concat());
            let (_, holder) = full.split_last()?;
            (modules.contains_key(holder) && !modules.contains_key(&full) && holder != own).then(|| holder.to_vec())
        };
        (own.clone(), paths.iter().filter_map(holder).collect())
    };
    modules.iter().map(used).collect()
}

#[test]
fn each_layer_uses_only_what_the_architecture_page_says() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>();
    let (mut above, mut allowed) = (BTreeSet::new(), BTreeMap::new());
    for row in
        page.lines().skip_while(|line| !line.starts_with("| in `src/`")).skip(2).take_while(|line| !line.is_empty())
    {
        let cells: Vec<_> = row.split('|').collect();
        for layer in names(cells[1]) {
            above.insert(layer.clone());
            allowed.insert(layer, &above - &names(cells[3]));
        }
    }
    for (module, used) in imports() {
        let allowed = allowed.get(&module[0]).unwrap_or_else(|| panic!("the page lacks {}", module[0]));
        assert!(used.iter().all(|other| allowed.contains(&other[0])), "{module:?} uses {used:?}");
    }
}

#[test]
fn no_files_import_each_other() {
    let mut left = imports();
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > 400);
    while let Some(leaf) = left.iter().find(|(_, used)| used.iter().all(|other| !left.contains_key(other))) {
        let leaf = leaf.0.clone();
        left.remove(&leaf);
    }
    while let Some(root) = left.keys().find(|module| left.values().all(|used| !used.contains(*module))).cloned() {
        left.remove(&root);
    }
    assert!(left.is_empty(), "a circle among {:?}", left.keys());
}

#[test]
fn threads_clocks_and_unsafe_code_stay_where_they_belong() {
    for (module, code) in modules(&Path::new(ROOT).join("src"), &[]) {
        let is_in = |layers: &[&str]| layers.contains(&module[0].as_str());
        assert!(
            is_in(&["platform"]) || !code.contains("thread::Builder") && !code.contains("thread::spawn"),
            "{module:?}"
        );
        assert!(is_in(&["platform", "cli"]) || !code.contains("::now"), "{module:?}");
        assert!(
            is_in(&["platform", "kernel", "c"]) || module == ["python", "capsule"] || !code.contains("unsafe"),
            "{module:?}"
        );
    }
}
