// Preloaded into the judge, this moves its calendar by CLOCK_SHIFT seconds, so that a page can tell of a whole term.
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec* time) {
  const int status = (int)syscall(SYS_clock_gettime, clock, time);
  const char* shift = getenv("CLOCK_SHIFT");
  if (status == 0 && clock == CLOCK_REALTIME && shift) time->tv_sec += atoll(shift);
  return status;
}
