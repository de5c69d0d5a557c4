//! Pairs a uniform array that one function reads with the whole array that the other takes.
//!
//! The first has a parameter for each element that it reads, and `cols[i]` is one of them. The other,
//! which may be its port, has `cols_0`, `cols_1` and so on. In each row, `cols[i]` gets the value of
//! the one that its index picks.

use super::lookups::{Site, sites};
use crate::catalog::{Error, Function, Parameter, Target};
use crate::ir::Rounding;
use crate::ir::module::{Expr, Global, Kind, Leaf, Module, Statement, Ty};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

/// The other function's parameter at each list of indices.
type Elements = BTreeMap<Vec<usize>, usize>;

/// A parameter that stands for an element at indices that are not constant.
struct Indexed {
    side: usize,
    site: Site,
    elements: Elements,
}

/// The uniforms with arrays that one function reads and the other takes whole. A parameter is known by
/// its side, which is 0 for the first function, and its number.
pub(super) struct Arrays<'a> {
    functions: [&'a Function; 2],
    indexed: Vec<Indexed>,
    /// The parameters that are the same element.
    pairs: Vec<[usize; 2]>,
    /// The parameters that are a part of such a uniform, and whether their names are misleading: an
    /// element's is, and so is one that members of several structs have.
    parts: HashMap<(usize, usize), bool>,
}

/// A name without what a port changes. Two numbers stay apart.
fn key(name: &str) -> String {
    let words = name.trim_start_matches("p_").split('_');
    words.fold(String::new(), |key, word| {
        let is_between = key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric);
        key + if is_between { "_" } else { "" } + &word.to_lowercase()
    })
}

/// A function's parameters that are not looked up, by the keys of their paths.
fn plain_parameters(function: &Function, sites: &[Site]) -> HashMap<String, usize> {
    let (paths, mut found) = (function.paths(), HashMap::new());
    let is_site = |index: usize| sites.iter().any(|site| site.parameter == index);
    for (index, path) in paths.iter().enumerate().filter(|own| !is_site(own.0)) {
        // `cols[2]` is `cols_2_2` if a second `cols[i]` has taken the name `cols_2`.
        let taken = path.strip_suffix("_2").filter(|stem| {
            sites.iter().any(|site| paths[site.parameter] == *stem && site.source != *stem)
        });
        found.entry(key(taken.unwrap_or(path))).or_insert(index);
    }
    found
}

fn is_in_array(leaf: &Leaf) -> bool {
    leaf.accesses.iter().any(|access| access.is_element())
}

/// The parameter that each leaf is, if it can be told. An element of a uniform may be named without the
/// structs that hold its array, and then several leaves may have that name.
fn holders(leaves: &[(&Global, Leaf)], parameters: &HashMap<String, usize>) -> Vec<Option<usize>> {
    let find = |(global, leaf): &(&Global, Leaf)| -> Option<usize> {
        let short = || parameters.get(&key(&leaf.numbered_name(&global.name)));
        let full = parameters.get(&key(&leaf.path(&global.name)));
        full.or_else(|| short().filter(|_| is_in_array(leaf))).copied()
    };
    let (found, mut claims): (Vec<_>, HashMap<_, usize>) =
        (leaves.iter().map(find).collect(), HashMap::new());
    found.iter().for_each(|&own| *claims.entry(own).or_default() += 1);
    found.into_iter().map(|own| own.filter(|_| claims[&own] == 1)).collect()
}

/// Whether a module indexes an array of this type with anything but a number.
fn has_variable_index(module: &Module, array: &Ty) -> bool {
    fn has(statement: &Statement, test: &impl Fn(&Expr) -> bool) -> bool {
        statement.expressions().into_iter().any(|own| own.has(test))
            || statement.blocks().into_iter().flatten().any(|inner| has(inner, test))
    }

    let test = |own: &Expr| matches!(&own.kind, Kind::Index(whole, index) if whole.ty == *array && !matches!(index.kind, Kind::Number(_)));
    module.functions.iter().flat_map(|own| &own.body).any(|statement| has(statement, &test))
}

/// Each way in which a leaf can be what a site reads, as the positions of its indices.
fn routes(variable: &str, leaf: &Leaf, site: &Site) -> Vec<Vec<usize>> {
    let mut all = std::vec![Vec::new()];
    for at in (0..leaf.accesses.len()).filter(|&at| leaf.accesses[at].is_element()) {
        let open = all.iter().filter(|own| own.len() < site.dimensions);
        all.extend(open.map(|own| [&own[..], &[at]].concat()).collect::<Vec<Vec<usize>>>());
    }
    all.retain(|own| {
        own.len() == site.dimensions
            && leaf.without(|at| own.contains(&at)).path(variable) == site.source
    });
    all
}

impl<'a> Arrays<'a> {
    /// The parameters in `mapped` are left alone.
    ///
    /// # Errors
    ///
    /// If it cannot be told which index of an array of arrays is the one that varies.
    pub fn new(functions: [&'a Function; 2], mapped: &[[usize; 2]]) -> Result<Self, Error> {
        let mut arrays =
            Self { functions, indexed: Vec::new(), pairs: Vec::new(), parts: HashMap::new() };
        let sites = functions.map(sites);
        let parameters = [0, 1].map(|side| plain_parameters(functions[side], &sites[side]));
        for side in 0..2 {
            let module = functions[side].module();
            let mut leaves: Vec<(&Global, Leaf)> = Vec::new();
            for global in &module.globals {
                let own = global.ty.few_leaves();
                if own.iter().any(is_in_array) {
                    leaves.extend(own.into_iter().map(|leaf| (global, leaf)));
                }
            }
            let holders = parameters.each_ref().map(|own| holders(&leaves, own));
            let mut theirs = Vec::new();
            for (at, (global, leaf)) in leaves.iter().enumerate() {
                let Some(other) = holders[1 - side][at] else { continue };
                arrays.pairs.extend(holders[0][at].zip(holders[1][at]).map(<[usize; 2]>::from));
                let name = leaf.numbered_name(&global.name);
                let mut namesakes =
                    leaves.iter().filter(|own| own.1.numbered_name(&own.0.name) == name);
                arrays
                    .parts
                    .insert((1 - side, other), is_in_array(leaf) || namesakes.nth(1).is_some());
                theirs.push((&*global.name, leaf, other));
            }
            // Where both functions look an element up, their coordinates pair the two.
            let is_open = |site: &&Site| {
                site.kind == "element"
                    && mapped.iter().all(|pair| pair[side] != site.parameter)
                    && sites[1 - side].iter().all(|own| key(&own.source) != key(&site.source))
            };
            for site in sites[side].iter().filter(is_open) {
                arrays.add_indexed(side, site, module, &theirs)?;
            }
        }
        Ok(arrays)
    }

    /// Adds a site, if the other function takes all that it may read. `theirs` has the variable, the
    /// leaf and the number of each part that the other takes.
    fn add_indexed(
        &mut self,
        side: usize,
        site: &Site,
        module: &Module,
        theirs: &[(&str, &Leaf, usize)],
    ) -> Result<(), Error> {
        let mut ways: BTreeMap<Vec<usize>, (&Leaf, Elements)> = BTreeMap::new();
        let has_size = |index: usize| {
            self.functions[1 - side].parameters()[index].columns.len() == site.columns.len()
        };
        for &(variable, leaf, parameter) in theirs.iter().filter(|own| has_size(own.2)) {
            for route in routes(variable, leaf, site) {
                let indices = route.iter().map(|&at| leaf.accesses[at].index).collect();
                ways.entry(route).or_insert((leaf, BTreeMap::new())).1.insert(indices, parameter);
            }
        }
        // `grid[i][1]` and `grid[1][i]` have one name, so the code has to tell them apart.
        ways.retain(|route, (leaf, _)| {
            route.iter().all(|&at| has_variable_index(module, &leaf.accesses[at].whole))
        });
        if ways.len() > 1 {
            return Err(Error::new(format!(
                "{}: cannot tell which index of `{}` varies here: pass the array as a \
                 parameter to compare this function",
                site.place, site.source
            )));
        }
        let Some((route, (leaf, elements))) = ways.pop_first() else { return Ok(()) };
        if elements.len()
            == route.iter().filter_map(|&at| leaf.accesses[at].whole.count()).product::<usize>()
        {
            self.indexed.push(Indexed { side, site: site.clone(), elements });
        }
        Ok(())
    }

    /// The pairs of parameters that are the same part of a uniform.
    pub fn pairs(&self) -> &[[usize; 2]] {
        &self.pairs
    }

    /// Whether a parameter gets its partner here or not at all.
    pub fn covers(&self, side: usize, parameter: usize) -> bool {
        self.parts.get(&(side, parameter)) == Some(&true) || self.find(side, parameter).is_some()
    }

    /// Whether a parameter needs no partner, as a part of a uniform that the other function has too.
    pub fn is_spare(&self, side: usize, parameter: usize) -> bool {
        self.parts.contains_key(&(side, parameter))
    }

    fn find(&self, side: usize, parameter: usize) -> Option<&Indexed> {
        self.indexed.iter().find(|own| (own.side, own.site.parameter) == (side, parameter))
    }

    /// The parameters among which an index chooses, if this one gets its values in that way.
    pub fn elements(&self, side: usize, parameter: usize) -> Option<Vec<(usize, usize)>> {
        Some(self.find(side, parameter)?.elements.values().map(|&own| (1 - side, own)).collect())
    }

    /// The elements that the indices of one function choose among, each with the parameter of that
    /// function whose usual values it should have.
    pub fn models(&self, side: usize) -> impl Iterator<Item = (usize, usize, &'a Parameter)> {
        let mut seen = HashSet::new();
        let all = self.indexed.iter().filter(move |own| own.side == side).flat_map(move |own| {
            let model = &self.functions[side].parameters()[own.site.parameter];
            own.elements.values().map(move |&element| (1 - side, element, model))
        });
        all.filter(move |own| seen.insert(own.1))
    }

    /// Gives each indexed parameter the value of the element at its index, in every row.
    ///
    /// # Errors
    ///
    /// If one parameter stands for different elements in the rounds of a loop.
    pub fn fill(&self, [first, second]: &mut [Vec<f32>; 2]) -> Result<(), Error> {
        let [ours, theirs] = self.functions.map(Function::inputs);
        for (first, second) in first.chunks_exact_mut(ours).zip(second.chunks_exact_mut(theirs)) {
            self.fill_row(0, first, second)?;
            self.fill_row(1, second, first)?;
        }
        Ok(())
    }

    fn fill_row(&self, side: usize, row: &mut [f32], other: &[f32]) -> Result<(), Error> {
        let all = || self.indexed.iter().filter(|own| own.side == side);
        // An index may itself come from an element, so each pass settles at least one more.
        for _ in all() {
            let steps = self.functions[side].unrolled(Target::Gpu, row);
            let mut evaluator = steps.evaluator(Rounding::Exact);
            evaluator.compute(row);
            let mut has_changed = false;
            for Indexed { site, elements, .. } in all() {
                let argument = steps.arguments[site.columns.start];
                let visits = steps.samples.iter().filter(|own| own.arguments[0] == argument);
                let mut chosen = visits.filter_map(|visit| {
                    let indices = visit.coordinates.iter().map(|&at| evaluator.values[at] as usize);
                    elements.get(&indices.collect::<Vec<usize>>())
                });
                let Some(&element) = chosen.next() else { continue };
                if chosen.any(|&own| own != element) {
                    return Err(Error::new(format!(
                        "{}: `{}` is too long for a loop to read element by element: pass the \
                         array as a parameter to compare this function",
                        site.place, site.source
                    )));
                }
                let value = &other[self.functions[1 - side].parameters()[element].columns.clone()];
                has_changed |= row[site.columns.clone()] != *value;
                row[site.columns.clone()].copy_from_slice(value);
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }
}
