// A host that loads the library as a plug-in, and unloads it with an ambassador still connected.

#include "server.h"

#include <dlfcn.h>
#include <partita.h>
#include <semaphore.h>

#define FIND(library, name) (__extension__(__typeof__(&name)) dlsym(library, #name))

static sem_t lost;

static void note_loss(void* context, const char* description) {
  (void)context;
  REQUIRE(description[0] != 0);
  sem_post(&lost);
}

int main(void) {
  start_watchdog();
  sem_init(&lost, 0, 0);
  for (int round = 0; round < 2; ++round) {
    const test_server server = start_server(NULL, NULL);
    void* const library = dlopen("libpartita.so.1", RTLD_NOW | RTLD_LOCAL);
    REQUIRE(library != NULL);
    partita_ambassador* rti = NULL;
    const partita_callbacks callbacks = {.size = sizeof callbacks, .connection_lost = note_loss};
    const partita_connect_options options = {.size = sizeof options, .address = strstr(server.line, "127.")};
    REQUIRE(FIND(library, partita_ambassador_create)(PARTITA_EDITION_IEEE_2010, &rti) == PARTITA_OK);
    REQUIRE(FIND(library, partita_connect)(rti, &callbacks, NULL, PARTITA_CALLBACKS_IMMEDIATE, &options,
                                           NULL) == PARTITA_OK);
    REQUIRE(dlclose(library) == 0);

    // The library's threads still run its code.
    stop_server(&server, SIGTERM);
    REQUIRE(sem_wait(&lost) == 0);
  }
  return 0;
}
