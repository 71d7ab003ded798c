/* Bakes a yard with a wall across it, and asks about it what a game would. */
#include "try.h"
#include <math.h>

enum { WIDTH = 41, HEIGHT = 20, CELLS = WIDTH * HEIGHT };

static DflTerrain *bake_yard(void) {
  const float ground[] = {0, 0, 0, 0, 0, HEIGHT, WIDTH, 0, HEIGHT, WIDTH, 0, 0};
  const float wall[] = {20.5f, 0, 3, 20.5f, 4, 3, 20.5f, 4, HEIGHT, 20.5f, 0, HEIGHT};
  const uint32_t quad[] = {0, 1, 2, 0, 2, 3};
  DflScene *scene;
  DflTerrain *terrain;
  DflBakeOptions options;
  TRY(dfl_bake_options_init(&options, sizeof options));
  options.cell_size = 1;
  TRY(dfl_scene_new(&scene));
  TRY(dfl_scene_add_mesh(scene, ground, 4, quad, 2, DFL_ROLE_WALK_ON));
  TRY(dfl_scene_add_mesh(scene, wall, 4, quad, 2, DFL_ROLE_OBSTACLE));
  TRY(dfl_scene_add_seeder(scene, 5, 0, 5));
  TRY(dfl_scene_bake(scene, &options, &terrain));
  dfl_scene_free(scene);
  return terrain;
}

static void find_the_gate(const DflTerrain *terrain) {
  DflAnalysis *analysis;
  DflChoke chokes[8];
  size_t count;
  TRY(dfl_analysis_new(terrain, NULL, &analysis));
  TRY(dfl_analysis_chokes(analysis, chokes, 8, &count));
  EXPECT(count == 1 && chokes[0].cell.x == 20 && chokes[0].is_critical);
  printf("the gate is %.0f m wide, and carries %.0f%% of routes\n", chokes[0].width, 100 * chokes[0].traffic);
  dfl_analysis_free(analysis);
}

static void take_cover(const DflTerrain *terrain, const DflRouteMap *map, const DflSight *sight) {
  const DflCell self = {18, 1}, threat = {8, 2};
  DflQuery *query;
  DflPosition best[16];
  size_t count;
  bool is_seen;
  TRY(dfl_query_new("ready = 'take-cover'", &query));
  TRY(dfl_query_set_points(query, "self", &self, 1));
  TRY(dfl_query_set_points(query, "threats", &threat, 1));
  TRY(dfl_query_run(query, terrain, map, sight, NULL, best, 16, &count));
  EXPECT(count > 0);
  TRY(dfl_sight_sees(sight, threat.x, threat.y, 1.7f, best[0].cell.x, best[0].cell.y, 0.9f, &is_seen));
  EXPECT(!is_seen);
  printf("there is cover at %d,%d\n", best[0].cell.x, best[0].cell.y);
  dfl_query_free(query);
}

static void spread_a_scent(const DflTerrain *terrain) {
  DflInfluence *scent;
  float values[CELLS];
  TRY(dfl_influence_new(terrain, &scent));
  TRY(dfl_influence_set(scent, 19, 15, 1));
  for (int step = 0; step < 5; step++) TRY(dfl_influence_step(scent, 0.1f, 1));
  TRY(dfl_influence_copy_to(scent, values, CELLS));
  EXPECT(values[15 * WIDTH + 17] > 0 && values[15 * WIDTH + 21] == 0);
  dfl_influence_free(scent);
}

/* The target is seen at the gate, and then hides behind the wall. The seeker takes a step each tick. */
static void seek(const DflRouteMap *map, const DflSight *sight, DflFinder *finder) {
  const DflCell at_the_gate = {21, 1}, hidden = {22, 12};
  DflPose seeker = {{10, 1}, 0};
  DflOrder order;
  DflHunt *hunt;
  DflCell path[CELLS];
  int ticks = 0;
  TRY(dfl_hunt_new(map, NULL, &hunt));
  TRY(dfl_hunt_tick(hunt, map, sight, 0.2f, &at_the_gate, &seeker, &order, 1));
  EXPECT(order.state == DFL_SEEKER_STATE_RUN);
  do {
    double length;
    size_t count;
    TRY(dfl_finder_find(finder, map, seeker.cell.x, seeker.cell.y, order.goal.x, order.goal.y, DFL_METHOD_AUTO, &length));
    TRY(dfl_finder_path(finder, path, CELLS, &count));
    if (count > 1) {
      seeker.facing = atan2f(path[1].y - path[0].y, path[1].x - path[0].x) * 57.29578f;
      seeker.cell = path[1];
    }
    TRY(dfl_hunt_tick(hunt, map, sight, 0.2f, &hidden, &seeker, &order, 1));
  } while (++ticks < 200 && order.state != DFL_SEEKER_STATE_RUN);
  EXPECT(ticks > 1 && order.state == DFL_SEEKER_STATE_RUN);
  printf("the seeker finds its target after %d ticks\n", ticks);
  dfl_hunt_free(hunt);
}

static void close_the_gate(DflTerrain *terrain, DflRouteMap *map, DflFinder *finder) {
  double length;
  for (int y = 0; y < 3; y++) TRY(dfl_terrain_set_tile(terrain, 20, y, false, 0, INFINITY, 1));
  TRY(dfl_route_map_update(map, terrain, 20, 0, 20, 2));
  TRY(dfl_finder_find(finder, map, 5, 5, 35, 5, DFL_METHOD_AUTO, &length));
  EXPECT(isinf(length));
}

int main(void) {
  DflTerrain *terrain = bake_yard();
  DflRouteMap *map;
  DflSight *sight;
  DflFinder *finder;
  TRY(dfl_route_map_new(terrain, 0, &map));
  TRY(dfl_sight_new(terrain, &sight));
  TRY(dfl_finder_new(&finder));
  find_the_gate(terrain);
  take_cover(terrain, map, sight);
  spread_a_scent(terrain);
  seek(map, sight, finder);
  close_the_gate(terrain, map, finder);
  dfl_finder_free(finder);
  dfl_sight_free(sight);
  dfl_route_map_free(map);
  dfl_terrain_free(terrain);
  return 0;
}
