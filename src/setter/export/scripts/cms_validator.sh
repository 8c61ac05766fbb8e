# This script must exit with 42 for a legal test. The validator is given the test as a file, and exits with 0.
folder=$(mktemp -d) && cd "$folder" && cat >tm_validation_file || exit 1
adapted "$@" <tm_validation_file
status=$?
cd / && rm -r "$folder"
[ $status = 0 ] && exit 42
exit 43
