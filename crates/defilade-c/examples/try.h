#include <defilade.h>
#include <stdio.h>
#include <stdlib.h>

/* Ends the program unless something holds. */
#define EXPECT(fact) \
  do { \
    if (!(fact)) { \
      fprintf(stderr, "%s:%d: %s\nlast error: %s\n", __FILE__, __LINE__, #fact, dfl_last_error()); \
      exit(1); \
    } \
  } while (0)

#define TRY(call) EXPECT((call) == DFL_STATUS_OK)
