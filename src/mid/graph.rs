//! Strongly connected components, by Tarjan's algorithm.

use rustc_hash::FxHashMap;

use super::{Fun, Var};

/// Splits functions into the smallest groups, each of which uses only itself and earlier ones.
pub fn recursive_groups<'a, 'm>(funs: &[&'a Fun<'m>]) -> Vec<Vec<&'a Fun<'m>>> {
    let positions: FxHashMap<Var, usize> = funs.iter().enumerate().map(|(index, fun)| (fun.var, index)).collect();
    let mut edges = vec![Vec::new(); funs.len()];
    for (fun, edges) in funs.iter().zip(&mut edges) {
        fun.body.for_each_read(|var| edges.extend(positions.get(&var)));
    }
    components(&edges).into_iter().map(|members| members.into_iter().map(|index| funs[index]).collect()).collect()
}

/// The components of the graph in which node `n` points to `edges[n]`. Each comes after those that it points to.
pub fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const DONE: usize = usize::MAX;
    let mut found = Vec::new();
    // One more than a node's position in `open`, or 0 if it has not been reached.
    let mut low = vec![0; edges.len()];
    let mut open = Vec::new();
    let mut path: Vec<(usize, usize, usize)> = Vec::new();
    for root in 0..edges.len() {
        let mut entering = (low[root] == 0).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                low[node] = open.len();
                path.push((node, open.len(), 0));
            }
            let Some((node, number, next_edge)) = path.last_mut() else { break };
            match edges[*node].get(*next_edge) {
                Some(&target) if low[target] == 0 => entering = Some(target),
                Some(&target) => {
                    low[*node] = low[*node].min(low[target]);
                    *next_edge += 1;
                }
                None => {
                    if low[*node] == *number {
                        let component = open.split_off(*number - 1);
                        component.iter().for_each(|&member| low[member] = DONE);
                        found.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    #[test]
    fn cycles_are_grouped_and_follow_what_they_use() {
        let edges = [vec![1], vec![2, 3], vec![0], vec![4], vec![3], vec![5, 0]];
        assert_eq!(super::components(&edges), [vec![3, 4], vec![0, 1, 2], vec![5]]);
    }
}
