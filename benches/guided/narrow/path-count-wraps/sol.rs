use std::io::{read_to_string, stdin};

fn main() {
    let text = read_to_string(stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|x| x.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, m) = (next(), next());
    let mut edges: Vec<(usize, usize)> = (0..m).map(|_| (next(), next())).collect();
    edges.sort_unstable();
    let mut ways = vec![0u16; n + 1];
    ways[1] = 1;
    for (u, v) in edges {
        // Fault: a vertex with a multiple of 65536 paths to it wraps to zero and counts as unreachable.
        ways[v] = ways[v].wrapping_add(ways[u]);
    }
    println!("{}", ways.iter().filter(|&&count| count != 0).count());
}
