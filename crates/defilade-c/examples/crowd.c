/* Two guards swap storeys in the sample house, and the game rolls back on the way. Run it beside `samples`. */
#include "try.h"
#include <math.h>
#include <stdlib.h>

int main(void) {
  const DflPoint ends[2] = {{-1, 0, 2}, {-1, 3, 2}};
  DflWorld *world;
  DflCrowd *crowd, *restored;
  DflAgentOptions guard;
  uint32_t id;
  size_t count;

  TRY(dfl_world_open("samples/house.obj", &world));
  TRY(dfl_crowd_new(NULL, &crowd));
  TRY(dfl_agent_options_init(&guard, sizeof guard));
  guard.speed = 2;
  for (int number = 0; number < 2; number++) {
    TRY(dfl_crowd_add(crowd, world, &ends[number], &guard, &id));
    TRY(dfl_crowd_go_to(crowd, world, id, &ends[1 - number]));
  }
  TRY(dfl_crowd_step(crowd, world, 3));

  EXPECT(dfl_crowd_save(crowd, NULL, 0, &count) == DFL_STATUS_SHORT_BUFFER);
  uint8_t *saved = malloc(count);
  TRY(dfl_crowd_save(crowd, saved, count, &count));
  EXPECT(dfl_crowd_load(saved, count / 2, &restored) == DFL_STATUS_BAD_ARGUMENT);
  TRY(dfl_crowd_load(saved, count, &restored));
  free(saved);

  for (int frame = 0; frame < 30 * 30; frame++) {
    TRY(dfl_crowd_step(crowd, world, 1.0f / 30));
    TRY(dfl_crowd_step(restored, world, 1.0f / 30));
  }
  DflCrowdAgent agents[2], again;
  TRY(dfl_crowd_agents(crowd, world, agents, 2, &count));
  TRY(dfl_crowd_agent(restored, world, agents[0].id, &again));
  printf("the first guard is at %.2f, %.2f, %.2f\n", again.position.x, again.position.y, again.position.z);
  EXPECT(agents[0].state == DFL_AGENT_STATE_ARRIVED && fabs(agents[0].position.y - 3) < 0.1);
  EXPECT(again.position.x == agents[0].position.x && again.position.z == agents[0].position.z);

  dfl_crowd_free(restored);
  dfl_crowd_free(crowd);
  dfl_world_free(world);
  return 0;
}
