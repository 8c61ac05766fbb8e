# This script is called as `run INPUT ANSWER FEEDBACK_DIR < OUTPUT` and must exit with 42 or 43.
# The checker is called as `checker INPUT ANSWER OUTPUT` and prints a share of the points.
cat >"$3/output.tmp" || exit 1
share=$(adapted "$1" "$2" "$3/output.tmp" 2>"$3/judgemessage.txt") || exit 1
rm -f "$3/output.tmp"
finish $share
