/* Two guards swap storeys in the sample house, and the game rolls back on the way. Run it beside `samples`. */
#include "try.h"
#include <math.h>
#include <stdlib.h>

/* A guard upstairs does not see a thief below, but hears him; and two who hide from him take two places. */
static void sense(const DflWorld *world, const DflPoint ends[2]) {
  const DflObserver guards[2] = {{1, ends[1], 0, 360, 20, 1.7f}, {2, ends[0], 0, 360, 20, 1.7f}};
  const DflTarget thief = {0, ends[0], 1.7f};
  DflSightings *sightings;
  DflSighting known[2];
  size_t count;
  TRY(dfl_sightings_new(10, &sightings));
  TRY(dfl_sightings_look(sightings, world, guards, 2, &thief, 1, 0.1f));
  TRY(dfl_sightings_all(sightings, known, 2, &count));
  EXPECT(count == 1 && known[0].observer == 2 && known[0].is_seen);
  dfl_sightings_free(sightings);

  DflHeard heard;
  TRY(dfl_world_hear(world, &ends[0], 30, &ends[1], 1, &heard, 1, &count));
  EXPECT(count == 1 && heard.distance > 6);

  DflReservations *taken;
  DflPoint cover[2];
  bool is_found;
  TRY(dfl_reservations_new(1.5f, &taken));
  for (uint32_t owner = 0; owner < 2; owner++) {
    TRY(dfl_reservations_take_cover(taken, world, owner, &ends[1], &ends[0], 1, 0.3f, 20, &cover[owner], &is_found));
    EXPECT(is_found);
  }
  EXPECT(hypot(cover[0].x - cover[1].x, cover[0].z - cover[1].z) > 1.4);
  dfl_reservations_free(taken);
}

/* In the sample fort, a guard with a key goes through the gate, up a ladder and over a gap, and then hunts. */
static void pass(void) {
  const DflPoint west = {-3, 0, 0}, platform = {10, 2, -5};
  DflWorld *world;
  DflFilter *filter;
  DflRoute *route;
  DflPassage passages[3];
  DflDoor gate;
  bool is_found;
  size_t count;
  TRY(dfl_world_open("samples/fort.toml", &world));
  TRY(dfl_filter_new(&filter));
  TRY(dfl_filter_add_key(filter, 0));
  EXPECT(dfl_filter_set_area_cost(filter, "mud", -1) == DFL_STATUS_BAD_ARGUMENT);
  TRY(dfl_world_set_door(world, 0, DFL_DOOR_STATE_LOCKED));
  TRY(dfl_route_new(&route));
  TRY(dfl_world_route(world, &west, &platform, 0.3f, NULL, route, &is_found));
  EXPECT(!is_found);
  TRY(dfl_world_route(world, &west, &platform, 0.3f, filter, route, &is_found));
  TRY(dfl_route_passages(route, passages, 3, &count));
  EXPECT(count == 3 && passages[0].what == DFL_PASSAGE_TYPE_DOOR && passages[1].kind == DFL_LINK_KIND_LADDER);

  DflCrowd *crowd;
  DflSeekers *seekers;
  DflSeekerState state;
  DflCrowdAgent agent;
  uint32_t guard;
  TRY(dfl_crowd_new(NULL, &crowd));
  TRY(dfl_crowd_add(crowd, world, &west, NULL, &guard));
  TRY(dfl_crowd_set_filter(crowd, guard, filter));
  TRY(dfl_crowd_go_to(crowd, world, guard, &platform));
  for (int tick = 0; tick < 150; tick++) {
    TRY(dfl_crowd_step(crowd, world, 0.1f));
    TRY(dfl_crowd_open_doors(crowd, world));
  }
  TRY(dfl_crowd_agent(crowd, world, guard, &agent));
  TRY(dfl_world_doors(world, &gate, 1, &count));
  EXPECT(agent.state == DFL_AGENT_STATE_ARRIVED && gate.state == DFL_DOOR_STATE_OPEN);

  TRY(dfl_seekers_new(world, crowd, &guard, 1, NULL, &seekers));
  TRY(dfl_seekers_hear(seekers, world, crowd, &west, 1, 1));
  TRY(dfl_seekers_tick(seekers, world, crowd, 0.1f, NULL, &state));
  EXPECT(state == DFL_SEEKER_STATE_SEEK);

  dfl_seekers_free(seekers);
  dfl_crowd_free(crowd);
  dfl_route_free(route);
  dfl_filter_free(filter);
  dfl_world_free(world);
}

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

  sense(world, ends);
  pass();
  dfl_crowd_free(restored);
  dfl_crowd_free(crowd);
  dfl_world_free(world);
  return 0;
}
