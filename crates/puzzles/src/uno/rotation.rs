//! Looks for a Hamiltonian path by Pósa's rotations. It finds one at once in most graphs that have many,
//! where a formula can take minutes. Finding nothing means nothing.

use base::{Budget, Random};

/// The search makes this many rotations for each stop before it starts afresh, and starts this often.
const ROTATIONS_PER_STOP: usize = 30;
const STARTS: usize = 10;
/// It also ends after this many elementary steps, in about half a second.
const WORK: usize = 400_000_000;

/// Stops, and links that can each be used once. Each has two features, numbered from 0, and a link
/// joins any two stops that each share a feature with it. A graph's vertex has its own number twice.
pub struct Network<'a> {
    stops: &'a [[usize; 2]],
    links: &'a [[usize; 2]],
    /// By feature.
    stops_with: Vec<Vec<usize>>,
    links_with: Vec<Vec<usize>>,
}

/// `links[i]` joins `stops[i]` to `stops[i + 1]`.
pub struct Route {
    pub stops: Vec<usize>,
    pub links: Vec<usize>,
}

struct Walk<'a> {
    network: &'a Network<'a>,
    route: Route,
    is_used: Vec<bool>,
    /// The stops that are not on the route, by feature.
    waiting: Vec<Vec<usize>>,
    work: usize,
}

fn distinct(&[first, second]: &[usize; 2]) -> impl Iterator<Item = usize> + use<> {
    [first].into_iter().chain((second != first).then_some(second))
}

impl<'a> Network<'a> {
    pub fn new(stops: &'a [[usize; 2]], links: &'a [[usize; 2]]) -> Self {
        let features = stops.iter().chain(links).flatten().max().map_or(0, |last| last + 1);
        let by_feature = |items: &[[usize; 2]]| {
            let mut lists = vec![Vec::new(); features];
            for (item, ends) in items.iter().enumerate() {
                distinct(ends).for_each(|feature| lists[feature].push(item));
            }
            lists
        };
        Self { stops, links, stops_with: by_feature(stops), links_with: by_feature(links) }
    }

    /// A route that visits every stop once.
    pub fn route(&self, budget: &Budget) -> Option<Route> {
        let (mut random, mut work) = (Random::new(0), 0);
        let links_at = |stop: usize| distinct(&self.stops[stop]).map(|end| self.links_with[end].len()).sum::<usize>();
        // A stop with one link must be an end.
        let first = (0..self.stops.len()).min_by_key(|&stop| links_at(stop))?;
        for _ in 0..STARTS {
            let (mut walk, mut rotations) = (Walk::new(self, first, work), 0);
            while walk.route.stops.len() < self.stops.len() && rotations < ROTATIONS_PER_STOP * self.stops.len() {
                if walk.work > WORK || budget.check().is_err() {
                    return None;
                }
                if !walk.extend(&mut random) {
                    walk.rotate(&mut random);
                    rotations += 1;
                }
            }
            if walk.route.stops.len() == self.stops.len() {
                return Some(walk.route);
            }
            work = walk.work;
        }
        None
    }
}

impl<'a> Walk<'a> {
    fn new(network: &'a Network, first: usize, work: usize) -> Self {
        let route = Route { stops: Vec::new(), links: Vec::new() };
        let (is_used, waiting) = (vec![false; network.links.len()], network.stops_with.clone());
        let mut walk = Self { network, route, is_used, waiting, work };
        walk.visit(first);
        walk
    }

    fn visit(&mut self, stop: usize) {
        for feature in distinct(&self.network.stops[stop]) {
            self.work += self.waiting[feature].len();
            self.waiting[feature].retain(|&other| other != stop);
        }
        self.route.stops.push(stop);
    }

    /// The links that are free at the route's end.
    fn free_links(&mut self) -> Vec<usize> {
        let (network, end) = (self.network, self.route.stops[self.route.stops.len() - 1]);
        let links = distinct(&network.stops[end]).flat_map(|feature| &network.links_with[feature]);
        links.copied().inspect(|_| self.work += 4).filter(|&link| !self.is_used[link]).collect()
    }

    /// Goes on to a new stop, if there is one next to the end.
    fn extend(&mut self, random: &mut Random) -> bool {
        let (network, links) = (self.network, self.free_links());
        let ways = links.into_iter().flat_map(|link| distinct(&network.links[link]).map(move |end| (link, end)));
        let ways: Vec<_> = ways.filter(|&(_, feature)| !self.waiting[feature].is_empty()).collect();
        let Some(&(link, feature)) = pick(&ways, random) else { return false };
        self.is_used[link] = true;
        self.route.links.push(link);
        self.visit(self.waiting[feature][random.below(self.waiting[feature].len())]);
        true
    }

    /// Joins the end to an earlier stop, so that the stop after that one becomes the end. Now and then
    /// it turns the whole route round instead.
    fn rotate(&mut self, random: &mut Random) {
        let (network, links) = (self.network, self.free_links());
        let Route { stops, links: used } = &mut self.route;
        self.work += stops.len();
        let Some(&link) = pick(&links, random).filter(|_| random.below(20) > 0) else {
            stops.reverse();
            return used.reverse();
        };
        let others = distinct(&network.links[link]).flat_map(|feature| &network.stops_with[feature]);
        let others: Vec<_> = others.copied().filter(|stop| Some(stop) != stops.last()).collect();
        self.work += others.len();
        if let Some(place) = pick(&others, random).and_then(|pivot| stops.iter().rposition(|stop| stop == pivot)) {
            (self.is_used[used[place]], self.is_used[link], used[place]) = (false, true, link);
            stops[place + 1..].reverse();
            used[place + 1..].reverse();
        }
    }
}

fn pick<'a, T>(items: &'a [T], random: &mut Random) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[random.below(items.len())])
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_route_is_found_in_nearly_all_small_networks_that_have_one_and_is_always_right() {
        let (mut random, mut outcomes) = (Random::new(1), Vec::new());
        for _ in 0..600 {
            let mut items = |count| (0..count).map(|_| [random.below(4), 4 + random.below(4)]).collect_vec();
            let (stops, links) = (items(4), items(4));
            let is_route = |route: &Route| {
                let meets = |stop: usize, link: usize| stops[stop].iter().any(|end| links[link].contains(end));
                let mut legs = route.stops.iter().tuple_windows().zip_eq(&route.links);
                route.stops.iter().copied().sorted().eq(0..4)
                    && route.links.iter().all_unique()
                    && legs.all(|((&from, &to), &link)| meets(from, link) && meets(to, link))
            };
            let mut routes = (0..4).permutations(4).cartesian_product((0..4).permutations(3));
            let found = Network::new(&stops, &links).route(&Budget::default());
            assert!(found.as_ref().is_none_or(is_route));
            outcomes.push((routes.any(|(stops, links)| is_route(&Route { stops, links })), found.is_some()));
        }
        let count = |outcome| outcomes.iter().filter(|&&other| other == outcome).count();
        assert!(count((false, false)) > 50 && count((true, true)) > 5 * count((true, false)));
    }
}
