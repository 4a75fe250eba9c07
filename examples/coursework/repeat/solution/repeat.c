#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char** arguments) {
  if (count < 3) return 2;
  for (int left = atoi(arguments[1]); left > 0; --left) {
    if (fork() == 0) {
      execvp(arguments[2], arguments + 2);
      _exit(1);
    }
    int status = 0;
    if (wait(&status) < 0 || status != 0) return 1;
  }
  return 0;
}
