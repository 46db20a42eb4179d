//! The question that a graph asks as a source: whether it has a Hamiltonian path.

use std::ops::Range;

use base::input::{Error, Note, read_normalised};
use base::{Random, count};
use engine::Options;
use itertools::Itertools;
use puzzles::uno::Network;
use sat::{Answer, Formula, Tuning};
use serde_json::{Value, json};

use super::graph::{Graph, Path};
use super::{Source, SourceAnswer, graph_file, tsplib};

/// Drawing one lists every pair of vertices.
const MAX_RANDOM_VERTICES: usize = 1000;

impl Source for Graph {
    type Witness = Path;
    const WITNESS: &'static str = "path";
    const EXTENSION: &'static str = "col";

    fn parse(text: &str) -> Result<(Self, Vec<Note>), Error> {
        Ok(read_normalised(text, |text, notes| match tsplib::is_tsplib(text) {
            true => tsplib::read(text, notes),
            false => graph_file::read(text, notes),
        })?)
    }

    fn to_text(&self) -> String {
        let lines = self.edges.iter().map(|&(a, b)| format!("e {} {}\n", self.index(a) + 1, self.index(b) + 1));
        format!("p edge {} {}\n{}", self.vertices.len(), self.edges.len(), lines.format(""))
    }

    fn describe(&self) -> String {
        format!(
            "{} {}, {}",
            self.vertices.len(),
            if self.vertices.len() == 1 { "vertex" } else { "vertices" },
            count(self.edges.len(), "edge")
        )
    }

    /// Tries rotations, and then a formula: each vertex has one place in the path and each place one vertex, next to a neighbour.
    fn decide(&self, options: &Options) -> Result<SourceAnswer<Path>, Error> {
        let (order, budget) = (self.vertices.len(), options.budget());
        if options.may_search() {
            let vertices = (0..order).map(|vertex| [vertex; 2]).collect_vec();
            let edges = self.edges.iter().map(|&(a, b)| [self.index(a), self.index(b)]).collect_vec();
            if let Some(route) = Network::new(&vertices, &edges).route(&budget) {
                return Ok(SourceAnswer::Yes(route.stops.into_iter().map(|vertex| self.vertices[vertex]).collect()));
            }
        }
        // An edge gives four literals a place, which take the room of a clause.
        let estimate = order as u64 * (8 * order + self.edges.len()) as u64;
        if estimate > options.max_clauses {
            return Err(Error::TooLarge { encoding: "Hamiltonian path".into(), estimate, limit: options.max_clauses });
        }
        let mut formula = Formula::default();
        let first = formula.unnamed_block(order * order);
        let at = |vertex: usize, place: usize| first.offset(vertex * order + place);
        let neighbours = self
            .edges
            .iter()
            .flat_map(|&(a, b)| [(a, b), (b, a)])
            .map(|(a, b)| (self.index(a), self.index(b)))
            .into_group_map();
        for vertex in 0..order {
            if budget.check().is_err() {
                return Ok(SourceAnswer::Unknown);
            }
            formula.exactly_one(&(0..order).map(|place| at(vertex, place)).collect_vec());
            formula.exactly_one(&(0..order).map(|other| at(other, vertex)).collect_vec());
            for (place, beside) in (1..order).flat_map(|place| [(place - 1, place), (place, place - 1)]) {
                formula.add(
                    neighbours
                        .get(&vertex)
                        .into_iter()
                        .flatten()
                        .map(|&other| at(other, beside))
                        .chain([!at(vertex, place)]),
                );
            }
        }
        Ok(match options.solver.start(Tuning::default())?.try_to_solve(&formula, &budget)? {
            Answer::Satisfiable(model) => {
                let visits =
                    (0..order).cartesian_product(0..order).filter(|&(place, vertex)| model.value(at(vertex, place)));
                SourceAnswer::Yes(visits.map(|(_, vertex)| self.vertices[vertex]).collect())
            }
            Answer::Unsatisfiable => SourceAnswer::No,
            Answer::Undecided => SourceAnswer::Unknown,
        })
    }

    fn check(&self, path: &Path) -> Result<(), String> {
        if !path.iter().sorted().eq(&self.vertices) {
            return Err("it does not visit each vertex once".into());
        }
        match path.iter().tuple_windows().find(|&(&a, &b)| self.edges.binary_search(&(a.min(b), a.max(b))).is_err()) {
            Some((a, b)) => Err(format!("there is no edge from {a} to {b}")),
            None => Ok(()),
        }
    }

    fn with_solution(&self, path: &Path) -> (Self, Vec<i64>) {
        (self.clone(), path.iter().map(|&vertex| vertex.into()).collect())
    }

    fn witness_json(path: &Path) -> Value {
        json!(path)
    }

    /// Adds random edges until there is a path. For a graph without one, the last is left out.
    fn random(order: usize, has_path: bool, random: &mut Random, options: &Options) -> Result<Self, Error> {
        if order > MAX_RANDOM_VERTICES {
            return Err(Error::Usage(format!("the limit for a random graph is {MAX_RANDOM_VERTICES} vertices")));
        }
        let (order, options) = (order as u32, &options.started());
        let mut pairs = (1..=order).array_combinations().map(|[a, b]| (a, b)).collect_vec();
        random.shuffle(&mut pairs);
        let with = |edges: usize| Self::new(1..=order, pairs[..edges].iter().copied());
        let (mut too_few, mut enough) = (0, pairs.len());
        while too_few + 1 < enough {
            // The border is at a sparse graph, and dense ones have huge formulas.
            let middle = too_few.midpoint(enough).min(2 * too_few + order as usize);
            *(if matches!(with(middle).decide(options)?, SourceAnswer::No) { &mut too_few } else { &mut enough }) =
                middle;
            options.budget().stopped()?;
        }
        Ok(with(if has_path { enough } else { too_few }))
    }

    fn parts(&self) -> usize {
        self.edges.len()
    }

    fn without_parts(&self, parts: Range<usize>) -> Self {
        Self { vertices: self.vertices.clone(), edges: [&self.edges[..parts.start], &self.edges[parts.end..]].concat() }
    }

    /// Each vertex removed, each edge contracted, and the vertices numbered from 1.
    fn simplifications(&self) -> impl Iterator<Item = Self> {
        let without = |gone: u32| self.vertices.iter().copied().filter(move |&vertex| vertex != gone);
        let removed = self.vertices.iter().map(move |&gone| {
            Self::new(without(gone), self.edges.iter().copied().filter(|&(a, b)| a != gone && b != gone))
        });
        let contracted = self.edges.iter().map(move |&(kept, gone)| {
            let merged = |vertex| if vertex == gone { kept } else { vertex };
            Self::new(without(gone), self.edges.iter().map(|&(a, b)| (merged(a), merged(b))))
        });
        let number = |vertex| self.index(vertex) as u32 + 1;
        let renumbered =
            Self::new(1..=self.vertices.len() as u32, self.edges.iter().map(|&(a, b)| (number(a), number(b))));
        removed
            .chain(contracted)
            .chain([renumbered])
            .filter(move |simpler| simpler != self && !simpler.vertices.is_empty())
    }
}
