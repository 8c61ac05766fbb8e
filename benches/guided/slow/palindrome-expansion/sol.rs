use std::io::stdin;

fn main() {
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    let s = line.trim().as_bytes();
    let (mut longest, mut start) = (0, 0);
    while start < s.len() {
        let end = start + s[start..].iter().take_while(|&&c| c == s[start]).count();
        let (mut left, mut right) = (start, end);
        // Slow: each run of equal letters is expanded afresh, which goes far in text such as "ababab".
        while left > 0 && right < s.len() && s[left - 1] == s[right] {
            left -= 1;
            right += 1;
        }
        longest = longest.max(right - left);
        start = end;
    }
    println!("{longest}");
}
