/* What an engine does: bakes its own triangles, keeps the result, and asks about points that are not on the floor. */
#include "try.h"
#include <math.h>

/* A cube of one metre round the origin, wound counter-clockwise. */
static const float CORNERS[] = {-.5, -.5, -.5, .5, -.5, -.5, .5, .5, -.5, -.5, .5, -.5, -.5, -.5, .5, .5, -.5, .5, .5, .5, .5, -.5, .5, .5};
static const uint32_t FACES[] = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4, 3, 6, 2, 3, 7, 6, 0, 4, 7, 0, 7, 3, 1, 2, 6, 1, 6, 5};

static void add_block(DflScene *scene, const char *name, DflPoint size, DflPoint centre) {
  const double transform[16] = {size.x, 0, 0, 0, 0, size.y, 0, 0, 0, 0, size.z, 0, centre.x, centre.y, centre.z, 1};
  TRY(dfl_scene_add_mesh(scene, CORNERS, 8, FACES, 12, DFL_ROLE_WALK_ON));
  TRY(dfl_scene_place_last(scene, name, transform, true));
}

/* Two rooms with a doorway between them, a patch of ice, and a ladder onto a platform. */
static DflWorld *bake(void) {
  const DflPoint ladder[] = {{7, 0, 3.5}, {7, 3, 5.8}};
  DflScene *scene;
  DflWorld *world;
  TRY(dfl_scene_new(&scene));
  add_block(scene, "floor", (DflPoint){20, 1, 20}, (DflPoint){0, -0.5, 0});
  add_block(scene, "north wall", (DflPoint){0.4, 3, 9}, (DflPoint){0, 1.5, -5.5});
  add_block(scene, "south wall", (DflPoint){0.4, 3, 9}, (DflPoint){0, 1.5, 5.5});
  add_block(scene, "platform", (DflPoint){5, 3, 5}, (DflPoint){7.5, 1.5, 7.5});
  add_block(scene, "puddle", (DflPoint){2, 0.1, 2}, (DflPoint){-7, 0, 7});
  TRY(dfl_scene_set_last_area(scene, "ice", 1));
  TRY(dfl_scene_add_link(scene, DFL_LINK_KIND_LADDER, &ladder[0], &ladder[1], true, 7));
  TRY(dfl_world_bake(scene, NULL, &world));
  dfl_scene_free(scene);
  return world;
}

static DflWorld *save_and_load(DflWorld *world) {
  size_t count;
  EXPECT(dfl_world_to_bytes(world, NULL, 0, &count) == DFL_STATUS_SHORT_BUFFER);
  uint8_t *bytes = malloc(count);
  TRY(dfl_world_to_bytes(world, bytes, count, &count));
  dfl_world_free(world);
  TRY(dfl_world_from_bytes(bytes, count, "level.dfl", &world));
  free(bytes);
  TRY(dfl_world_prepare(world, 0.3f));
  return world;
}

static void ask(const DflWorld *world) {
  const DflPoint head = {-7, 1.7, 7}, in_wall = {0, 1, 5}, east = {5, 0, 0}, west = {-5, 0, 0};
  DflPoint feet, beside;
  DflWorldLink link;
  DflWorldChoke choke;
  uint8_t area[8];
  size_t count;
  bool holds;

  TRY(dfl_world_floor_below(world, &head, &feet, &holds));
  EXPECT(holds && feet.y < 0.1);
  TRY(dfl_world_area_at(world, &feet, area, sizeof area, &count));
  EXPECT(count == 3 && area[0] == 'i');
  TRY(dfl_world_snap(world, &in_wall, 0.3f, NULL, &beside, &holds));
  EXPECT(holds && fabs(beside.x) > 0.45 && fabs(beside.x) < 1);
  TRY(dfl_world_links(world, &link, 1, &count));
  EXPECT(count == 1 && link.tag == 7);
  TRY(dfl_world_chokes_between(world, &west, &east, &choke, 1, &count, &holds));
  EXPECT(holds && count == 1);
  TRY(dfl_world_sees_with(world, &west, 0.5f, &east, 0.5f, &holds));
  EXPECT(holds);
  TRY(dfl_world_is_clear(world, &head, &(DflPoint){3, 1.7, 7}, &holds));
  EXPECT(!holds);

  DflView *view;
  TRY(dfl_view_new(&view));
  TRY(dfl_world_view(world, &feet, NULL, view));
  TRY(dfl_world_is_in_view(world, view, &west, &holds));
  EXPECT(holds);
  dfl_view_free(view);
}

static void walk_smoothly(DflWorld *world) {
  const DflPoint start = {-8, 0, -3}, goal = {-2, 0, 0};
  DflRoute *route;
  bool is_found;
  double length;
  TRY(dfl_route_new(&route));
  TRY(dfl_route_set_smooth(route, true));
  TRY(dfl_world_route(world, &start, &goal, 0.3f, NULL, route, &is_found));
  TRY(dfl_route_length(route, &length));
  EXPECT(is_found && fabs(length - 6.708) < 0.1);
  dfl_route_free(route);
}

static void block_the_doorway(DflWorld *world) {
  const DflPoint east = {5, 0, 0}, west = {-5, 0, 0}, doorway = {0, 0, 0};
  const double outline[] = {-1, -2, 1, -2, 1, 2, -1, 2};
  DflChanges *changes;
  DflPoint corners[8];
  uint32_t gone;
  uint64_t rubble, listed;
  size_t count;
  double length;

  TRY(dfl_world_build_index(world, 0.3f, NULL));
  TRY(dfl_world_path(world, &west, &east, 0.3f, corners, 8, &count, &length));
  EXPECT(fabs(length - 10) < 0.1);
  TRY(dfl_world_add_polygon(world, &doorway, outline, 4, 2, &rubble));
  TRY(dfl_world_obstacles(world, &listed, 1, &count));
  EXPECT(count == 1 && listed == rubble);
  TRY(dfl_world_take_changes(world, &changes));
  TRY(dfl_changes_ids(changes, DFL_CHANGE_CHOKE_WENT, &gone, 1, &count));
  EXPECT(count == 1);
  dfl_changes_free(changes);
}

int main(void) {
  DflWorld *world = save_and_load(bake());
  ask(world);
  walk_smoothly(world);
  block_the_doorway(world);
  dfl_world_free(world);
  return 0;
}
