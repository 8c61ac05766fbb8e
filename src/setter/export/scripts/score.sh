# Ends with the verdict for the share of the points in $1. A scored package passes three more arguments: the file that
# takes the score, what the test can earn, and what testlib's points are out of (0 if that is not known).
feedback=$3 score_file=$4 worth=$5 full=${6:-0}
finish() {
    awk -v share="$1" -v file="$score_file" -v worth="$worth" -v feedback="$feedback" 'BEGIN {
        if (share !~ /^[0-9.]+([eE][-+]?[0-9]+)?$/) exit 1
        if (share + 0 <= 0 || share + 0 < 1 && file == "") exit 43
        if (share + 0 > 1) share = 1
        if (file != "") printf "%.12g\n", (file == "score" ? share * worth : share) > (feedback "/" file ".txt")
        exit 42
    }'
    exit
}
# The same for the points that testlib's quitp wrote to the file in $1.
finish_with_points() {
    finish "$(awk -v full="$full" '$1 == "points" { print $2 / (full > 0 ? full : $2 <= 1 ? 1 : 100); exit }' "$1")"
}

