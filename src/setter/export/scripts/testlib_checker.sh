# This script is called as `run INPUT ANSWER FEEDBACK_DIR < OUTPUT` and must exit with 42 or 43.
# The checker is called as `checker INPUT OUTPUT ANSWER` and exits with testlib's statuses.
output="$3/output.tmp"
message="$3/judgemessage.txt"
cat >"$output" || exit 1
adapted "$1" "$output" "$2" >"$message" 2>&1
status=$?
# A runtime that dies exits with 1 too, unless the checker only quotes the output. A failed assertion rejects.
died='^(Traceback \(most recent|  File "|Exception in thread |Error: Could not find or load)'
if grep -Eq "$died" "$message" && ! grep -Eq "$died" "$output"; then
    status=died
fi
if [ "$status" != 0 ] && grep -Eq 'AssertionError|: Assertion `' "$message"; then
    status=1
fi
rm -f "$output"

case $status in
# A partial score may exit with 0, and is no verdict.
0) grep -q 'partially correct (' "$message" || finish 1 ;;
7) finish_with_points "$message" ;;
1 | 2 | 4 | 8) exit 43 ;;
esac
cat "$message" >&2
exit 1
