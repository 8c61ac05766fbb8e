# This script is called as `run INPUT ANSWER FEEDBACK_DIR`, talks on its standard streams, and must exit with 42 or 43.
# The manager reads the test on standard input or as input.txt, talks through two named files, and prints a share.
cp "$1" "$3/input.txt" || exit 1
(cd "$3" && adapted 3<&0 4>&1 <input.txt >share.tmp 2>judgemessage.txt) || exit 1
finish $(cat "$3/share.tmp")
