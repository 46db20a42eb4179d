//! Every position that a search has met, in full, and the queues of those that it has yet to expand.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::actions::Action;
use crate::base::Random;

/// The search gives up once its positions take this much room. With the queues, that is under a gigabyte.
const MOST_BYTES: usize = 400 << 20;

struct Node {
    /// Where its bytes end.
    end: u32,
    parent: u32,
    action: Action,
    is_expanded: bool,
    depth: u16,
}

#[derive(Default)]
pub(super) struct Table {
    bytes: Vec<u8>,
    nodes: Vec<Node>,
    /// Each node's number, with half of its hash.
    index: HashTable<(u32, u32)>,
}

fn spread(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

impl Table {
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() + self.nodes.len() * size_of::<Node>() > MOST_BYTES
    }

    pub(super) fn position(&self, node: u32) -> &[u8] {
        let start = node.checked_sub(1).map_or(0, |previous| self.nodes[previous as usize].end);
        &self.bytes[start as usize..self.nodes[node as usize].end as usize]
    }

    /// The new node's number, unless the position has been met before. The first has no real parent.
    pub(super) fn insert(&mut self, position: &[u8], parent: u32, action: Action) -> Option<u32> {
        let half = FxBuildHasher.hash_one(position) as u32;
        if self.index.find(spread(half), |&(node, other)| other == half && self.position(node) == position).is_some() {
            return None;
        }
        let node = self.nodes.len() as u32;
        self.index.insert_unique(spread(half), (node, half), |&(_, half)| spread(half));
        self.bytes.extend_from_slice(position);
        let depth = self.nodes.get(parent as usize).map_or(0, |parent| parent.depth.saturating_add(1));
        self.nodes.push(Node { end: self.bytes.len() as u32, parent, action, is_expanded: false, depth });
        Some(node)
    }

    pub(super) fn depth(&self, node: u32) -> u32 {
        self.nodes[node as usize].depth.into()
    }

    /// Marks a node as expanded, and says whether it was not before.
    pub(super) fn claim(&mut self, node: u32) -> bool {
        !std::mem::replace(&mut self.nodes[node as usize].is_expanded, true)
    }

    /// The actions that lead from the first node to this one.
    pub(super) fn path_to(&self, node: u32) -> Vec<Action> {
        let nodes = std::iter::successors(Some(node), |&node| Some(self.nodes[node as usize].parent));
        let mut path: Vec<_> =
            nodes.take_while(|&node| node > 0).map(|node| self.nodes[node as usize].action).collect();
        path.reverse();
        path
    }
}

/// Gives the node of the lowest score, and among equals the newest.
#[derive(Default)]
pub(super) struct Queue {
    by_score: Vec<Vec<u32>>,
    lowest: usize,
}

impl Queue {
    pub(super) fn push(&mut self, node: u32, score: usize) {
        if score >= self.by_score.len() {
            self.by_score.resize_with(score + 1, Vec::new);
        }
        self.by_score[score].push(node);
        self.lowest = self.lowest.min(score);
    }

    /// Any node of a score that is drawn at random. This gets the search off a plateau.
    pub(super) fn pop_at_random(&mut self, random: &mut Random, range: usize) -> Option<u32> {
        let nodes = self.by_score.get_mut(self.lowest + random.below(range)).filter(|nodes| !nodes.is_empty())?;
        Some(nodes.swap_remove(random.below(nodes.len())))
    }

    pub(super) fn pop(&mut self) -> Option<u32> {
        while self.by_score.get(self.lowest)?.is_empty() {
            self.lowest += 1;
        }
        self.by_score[self.lowest].pop()
    }
}
