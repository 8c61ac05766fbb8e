//! Statements with graders, subtasks and names in code font.

use super::{assert_has, drafted};

#[test]
fn the_input_is_what_the_grader_reads() {
    let statement = r"Ferries sail between $N$ piers.
\Implementation
Write the function \texttt{sail}.
\Grader
The grader reads from its input in this format:
\begin{itemize}[nolistsep]
\item Line $1$: $N$ and $M$.
\item Lines $2, \ldots, M+1$: \texttt{from[$i$]}, \texttt{to[$i$]} and \texttt{fare[$i$]}.
\end{itemize}
The output has one line with the integer $K$.
\Constraints
\begin{itemize}
\item $2 \le \texttt{N} \le 1\,500$.
\item $1 \le M \le 2 100$.
\item $0 \le \texttt{from[}i\texttt{]}, \texttt{to}[i] < N$ for each $i = 0 \ldots M-1$.
\item $1 \le \texttt{fare}[i] \le 99$, and $\texttt{fare}[0] = 1$.
\item There cannot be any two ferries that connect the same two piers.
\end{itemize}";
    let draft = drafted(statement, &["3 2\n0 1 1\n2 1 7\n"]);
    assert!(draft.starts_with("N M / repeat M: /   From To fare / "), "{draft}");
    let rules = ["2 <= N <= 1500", "M <= 2100", "0 <= From, To < N", "1 <= fare <= 99", "simple(From, To)"];
    assert_has(&draft, &rules);
}

#[test]
fn a_line_number_with_a_range_counts_rows() {
    let statement = "# Sample grader\nIt reads the input in the following format:\n\
        * line 1: N\n* line 2 + i (0 <= i < N): X_i Y_i\n\
        # Constraints\n* 1 <= N <= 9\n* 0 <= X_i <= i\n* 1 <= Y_i <= 5";
    let draft = drafted(statement, &["2\n0 5\n1 1\n"]);
    assert_has(&draft, &["N / repeat N: /   X Y / ", "0 <= X <= (index(X) - 1)"]);
}

#[test]
fn the_total_of_lines_does_not_bring_in_a_name() {
    let statement = "# Input\nThe file consists of M+1 lines. The first line contains the integers N and M. \
        Each of the next M lines contains an integer x.\n# Assumptions\n- 1 <= N, M <= 50\n- 1 <= x <= N";
    assert!(drafted(statement, &["2 2\n1\n2\n"]).starts_with("N M / repeat M: /   x / "));
}

#[test]
fn subtasks_give_the_widest_bound_and_none_of_their_own_promises() {
    let input = r"\section*{Input}
The first line has integers $n$ and $m$ ($1 \le m \le 500$). Each of the next $m$ lines has integers $u$ and $v$
($1 \le u, v \le n$).
\section*{Constraints and Scoring}
";
    let table = r"\begin{tabular}{|l|l|l|}
\hline
Group & Score & Limits \\ \hline
1 & 20 & $2 \le n \le 10$, $m \le 9$. The graph is a tree. \\ \hline
2 & 50 & $2 \le n \le 3000$ \\ \hline
3 & 30 & $2 \le n \le 100$ \\ \hline
\end{tabular}";
    let markdown = "| Group | Points | Limits |\n|---|---|---|\n| 1 | 20 | 2 <= n <= 10, m <= 9. The graph is a tree. |\n\
        | 2 | 80 | 2 <= n <= 3000 |\n";
    let list = "- Subtask 1: 2 <= n <= 10, m <= 9. The graph is a tree.\n- Subtask 2: 2 <= n <= 3000.\n";
    for subtasks in [table, markdown, list] {
        let draft = drafted(&format!("{input}{subtasks}"), &["3 2\n1 2\n2 3\n"]);
        assert_has(&draft, &["2 <= n", "n <= 3000"]);
        assert!(!["tree", "m <= 9", "n <= 10"].iter().any(|it| draft.contains(it)), "{draft}");
    }
}

#[test]
fn bounds_in_macros_and_sections_as_environments() {
    let statement = r"\problemname{Spinners}
\newcommand{\maxn}{10^{5}}
\begin{Input}
The input consists of one line with two integers:
\begin{itemize}
\item The number of spinners $n$ ($2 \leq n \leq \maxn$).
\item The number of turns $t$ ($0 \leq t \leq \maxn{}$).
\end{itemize}
\end{Input}
\begin{Output}
Output an integer $k$ ($1 \le k \le 3$).
\end{Output}";
    assert_eq!(drafted(statement, &["2 0\n"]), "n t / 2 <= n <= 10^5 / 0 <= t <= 10^5");
}

#[test]
fn the_root_has_no_parent_and_the_others_form_a_tree() {
    let statement = "Each clerk but the head has a boss.\n# Input\nThe first line has an integer N. \
        The second line has N integers B_i.\n# Constraints\n- 1 <= N <= 100\n\
        - 0 <= B_i < N for each i = 1 ... N-1, while B_0 = -1.\n- It is guaranteed that the clerks form a tree.";
    let draft = drafted(statement, &["4\n-1 0 0 1\n"]);
    assert_has(&draft, &["B[1] = -1", "0 <= B if index(B) > 1", "parents(B + 1)"]);
}

#[test]
fn an_order_that_most_subtasks_state_holds_for_all() {
    let statement = "# Input\nOne line with two integers A and B.\n# Scoring\n\
        - For 10 points, 1 <= A <= B <= 9.\n- For 30 points, 1 <= A <= B <= 99.\n- For 60 points, 1 <= B <= 999.";
    assert_has(&drafted(statement, &["3 3\n"]), &["A <= B", "B <= 999"]);
}

#[test]
fn the_indices_of_an_array_are_not_its_values() {
    let statement = "The array A is indexed from 0 to M-1. The desks are numbered from 1 to N.\n# Input\n\
        * row 1, integers N and M\n* row 2, M integers A_i\n# Constraints and notes\n* 1 <= N, M <= 50";
    assert_has(&drafted(statement, &["3 2\n1 3\n"]), &["N M / A[M] / 1 <= N, M <= 50", "1 <= A", "A <= N"]);
}

#[test]
fn a_subtask_does_not_narrow_a_bound_that_the_problem_states() {
    let statement = "# Input\nOne line with integers a and b (-999 <= a <= b <= 999).\n# Scoring\n\
        - For 10 points, -10 <= a <= b <= 10.";
    assert_eq!(drafted(statement, &["1 3\n"]), "a b / -999 <= a <= b <= 999");
}
