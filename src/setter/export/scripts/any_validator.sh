# This script must exit with 42 for a legal test. The validator says so with that status or with 0.
adapted "$@"
case $? in
0 | 42) exit 42 ;;
*) exit 43 ;;
esac
