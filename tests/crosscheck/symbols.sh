#!/bin/sh
# Checks the names that each library given imports and exports.
set -eu

# Their last bits differ between platforms. Each also comes with an f or an l.
transcendental='(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma|[jy][01n])[fl]?'
# These treat signed zeros differently between platforms, or fuse where others round twice.
inexact='(fmin|fmax|fma)[fl]?'
exiting='(quick_)?[eE]xit|abort|assert(_fail)?|raise|kill|signal|sigaction|v?errx?|error'
printing='std(out|err)|v?d?w?printf|puts|putw?char|perror|psignal|v?warnx?|v?syslog'
forbidden="^_*($transcendental|$inexact|$exiting|$printing)(_chk|_finite|_unlocked)?$"

names() {
    echo "$1" | sed -n 's/^\([^ @]*\)[^ ]* [A-Za-z].*/\1/p'
}

failed=0
for library; do
    case $library in *.a) table=--extern-only ;; *) table=--dynamic ;; esac
    imports=$(nm --portability "$table" --undefined-only "$library")
    exports=$(nm --portability "$table" --defined-only "$library")
    for name in $(names "$imports" | grep -E "$forbidden"); do
        echo "$library imports $name" >&2
        failed=1
    done
    for name in $(names "$exports" | grep -v '^bpt_'); do
        echo "$library exports $name" >&2
        failed=1
    done
done
[ $failed = 0 ] || echo 'A name that is meant to be shared within lib needs: make symbols' >&2
[ $failed = 0 ] && echo "ok   symbols of $*"
