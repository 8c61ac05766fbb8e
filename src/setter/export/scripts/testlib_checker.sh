# This script is called as `run INPUT ANSWER FEEDBACK_DIR < OUTPUT` and must exit with 42 or 43.
# The checker is called as `checker INPUT OUTPUT ANSWER` and exits with testlib's statuses.
output="$3/output.tmp"
message="$3/judgemessage.txt"
cat >"$output" || exit 1
adapted "$1" "$output" "$2" >"$message" 2>&1
status=$?
rm -f "$output"

# A runtime that dies exits with 1 too, and a partial score may exit with 0. Neither is a verdict.
no_verdict='^(Traceback \(most recent|  File "|Exception in thread |Error: Could not find or load|partially correct)'
if ! grep -Eq "$no_verdict" "$message"; then
    case $status in
    0) exit 42 ;;
    1 | 2 | 4 | 8) exit 43 ;;
    esac
fi
cat "$message" >&2
exit 1
