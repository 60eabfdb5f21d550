#!/usr/bin/env bash
# Looks for memory errors, undefined behaviour and data races in the compiled code, on Linux with GCC.
#
#   tools/sanitize.sh [address] [thread] [gctorture]    # all three if none is named
#
# address    every test under AddressSanitizer and UndefinedBehaviorSanitizer
# thread     the tests that start threads, under ThreadSanitizer
# gctorture  a small call of every export, collecting garbage at each allocation in compiled code
#
# R itself needs no special build. FILTER=regex picks other test files, and SCRATCH=folder keeps the
# builds. The first report ends the run with a status other than 0.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ -z "${SCRATCH:-}" ]; then
  SCRATCH=$(mktemp -d)
  trap 'rm -rf "$SCRATCH"' EXIT
fi

# build NAME FLAGS installs a copy of the package into $SCRATCH/NAME/library.
build() {
  local folder="$SCRATCH/$1"
  mkdir -p "$folder/library" "$folder/source"
  tar -c --exclude '*.o' --exclude '*.so' DESCRIPTION NAMESPACE R data inst src |
    tar -x -m -C "$folder/source"
  printf '%s\n' "CXX17FLAGS = -O1 -g1 -fno-omit-frame-pointer -w $2" "LDFLAGS += $2" \
    >"$folder/Makevars"
  R_MAKEVARS_USER="$folder/Makevars" R CMD INSTALL --no-test-load --no-help \
    -l "$folder/library" "$folder/source" >"$folder/build.log" 2>&1 ||
    { cat "$folder/build.log"; exit 1; }
}

# run_tests NAME RUNTIME FILTER. The runtime is loaded into R alone, not into the programs that
# start it or that it starts, and with libstdc++ so that it sees C++ exceptions.
run_tests() {
  R_LIBS="$SCRATCH/$1/library" NOT_CRAN=true R CMD env \
    LD_PRELOAD="$(g++ -print-file-name="$2") $(g++ -print-file-name=libstdc++.so)" \
    "$(R RHOME)/bin/exec/R" --no-echo --no-restore --no-save <<RCODE
Sys.unsetenv("LD_PRELOAD")
testthat::test_dir("tests/testthat", filter = "${FILTER:-$3}", package = "replicast",
  load_package = "installed", reporter = "summary", perl = TRUE)
RCODE
}

[ $# -gt 0 ] || set -- address thread gctorture
for check in "$@"; do
  echo "== $check"
  case $check in
    address)
      build address "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
        -D_GLIBCXX_ASSERTIONS"
      # R leaves its memory to the operating system at exit. Other processes have no runtime.
      ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1 \
        run_tests address libasan.so "^(?!other-processes)"
      ;;
    thread)
      build thread -fsanitize=thread
      TSAN_OPTIONS=halt_on_error=1 run_tests thread libtsan.so "threads|runtime"
      ;;
    gctorture)
      build plain ""
      R_LIBS="$SCRATCH/plain/library" Rscript tools/stress/gctorture.R
      ;;
    *) echo "The checks are address, thread and gctorture." >&2; exit 2 ;;
  esac
done
echo "== Clean"
