#include "federate.h"

int main(int argc, char** argv) try {
  start_watchdog();
  if (argc > 1) {
    leaveMain(argv[1]);
    return 0;
  }
  testGuest(argv[0]);
  testProcess();
  testTranslation();
  testCustomTime(argv[0]);
  testCustomAuthorizer(argv[0]);
} catch (const Exception& exception) {
  fprintf(stderr, "failed: %ls\n", exception.what().c_str());
  return 1;
}
