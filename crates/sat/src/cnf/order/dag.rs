//! Fixed precedences among events: a graph with no cycle.

use itertools::Itertools;

/// For each of a range of keys, a list of events.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    /// Where each key's list starts in `entries`.
    starts: Vec<usize>,
    entries: Vec<usize>,
}

impl Lists {
    pub(super) fn new(keys: usize, pairs: impl DoubleEndedIterator<Item = (usize, usize)> + Clone) -> Self {
        let mut starts = vec![0; keys + 1];
        for (key, _) in pairs.clone() {
            starts[key] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        let mut entries = vec![0; starts[keys]];
        for (key, entry) in pairs.rev() {
            starts[key] -= 1;
            entries[starts[key]] = entry;
        }
        Self { starts, entries }
    }

    pub(super) fn of(&self, key: usize) -> &[usize] {
        &self.entries[self.starts[key]..self.starts[key + 1]]
    }
}

/// Events are numbered from 0. An edge `(a, b)` says that `a` comes before `b`.
#[derive(Clone, Debug)]
pub struct Dag {
    successors: Lists,
    predecessors: Lists,
    sorted: Vec<usize>,
}

impl Dag {
    /// Fails with a cycle, in which each event must come after the next one.
    pub fn new(events: usize, mut edges: Vec<(usize, usize)>) -> Result<Self, Vec<usize>> {
        edges.sort_unstable();
        edges.dedup();
        let (dag, waiting) = Self::sort(events, &edges);
        match waiting.iter().position(|&count| count > 0) {
            None => Ok(dag),
            Some(stuck) => Err(find_cycle(&dag.predecessors, &waiting, stuck)),
        }
    }

    /// For each event, whether it is on a cycle or comes after one.
    pub fn stuck(events: usize, edges: &[(usize, usize)]) -> Vec<bool> {
        Self::sort(events, edges).1.into_iter().map(|waiting| waiting > 0).collect()
    }

    /// Sorts the events that can be sorted, and counts what each of the others still waits for.
    fn sort(events: usize, edges: &[(usize, usize)]) -> (Self, Vec<usize>) {
        let successors = Lists::new(events, edges.iter().copied());
        let predecessors = Lists::new(events, edges.iter().map(|&(earlier, later)| (later, earlier)));
        let mut waiting = (0..events).map(|event| predecessors.of(event).len()).collect_vec();
        let mut sorted = waiting.iter().positions(|&count| count == 0).collect_vec();
        let mut next = 0;
        while let Some(&event) = sorted.get(next) {
            for &later in successors.of(event) {
                waiting[later] -= 1;
                if waiting[later] == 0 {
                    sorted.push(later);
                }
            }
            next += 1;
        }
        (Self { successors, predecessors, sorted }, waiting)
    }

    pub fn len(&self) -> usize {
        self.sorted.len()
    }

    /// All events, each after those that it waits for.
    pub fn sorted(&self) -> &[usize] {
        &self.sorted
    }

    pub fn successors(&self, event: usize) -> &[usize] {
        self.successors.of(event)
    }

    pub fn predecessors(&self, event: usize) -> &[usize] {
        self.predecessors.of(event)
    }

    /// For each event, the length of the longest chain of events before it.
    pub fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.len()];
        for &event in &self.sorted {
            depths[event] = self.predecessors(event).iter().map(|&earlier| depths[earlier] + 1).max().unwrap_or(0);
        }
        depths
    }
}

/// An event that is still waiting waits for another such, so walking back must come round.
fn find_cycle(predecessors: &Lists, waiting: &[usize], mut event: usize) -> Vec<usize> {
    let mut visited = vec![false; waiting.len()];
    let mut path = Vec::new();
    while !std::mem::replace(&mut visited[event], true) {
        path.push(event);
        event = *predecessors.of(event).iter().find(|&&earlier| waiting[earlier] > 0).expect("it is waiting");
    }
    path.into_iter().skip_while(|&passed| passed != event).collect()
}
