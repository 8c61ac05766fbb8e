# This script is called as `run INPUT ANSWER FEEDBACK_DIR`, talks on its standard streams, and must exit with 42 or 43.
# The interactor is called as `interactor INPUT OUTPUT ANSWER`. A checker, if there is one, then judges that output.
trap '' PIPE
: >"$3/dialogue.tmp"
adapted "$1" "$3/dialogue.tmp" "$2" 2>"$3/judgemessage.txt"
case $? in
0)
    [ -d "$here/checker" ] && exec sh "$here/checker/run" "$@" <"$3/dialogue.tmp"
    finish 1
    ;;
1 | 2 | 4 | 8) exit 43 ;;
7) finish_with_points "$3/judgemessage.txt" ;;
esac
exit 1
