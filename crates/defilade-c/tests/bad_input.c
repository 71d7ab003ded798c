/* Each mistake gives its status and its cause, and no crash. */
#include "../examples/try.h"
#include <math.h>
#include <string.h>

#define FAILS(call, status, cause) EXPECT((call) == DFL_STATUS_##status && strstr(dfl_last_error(), cause))

int main(void) {
  const uint8_t cells[] = {1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1};
  DflTerrain *terrain, *none;
  DflAnalysis *analysis;
  DflSight *sight;
  DflView *view;
  DflRouteMap *map;
  DflFinder *finder;
  DflQuery *query;
  DflViewOptions options;
  float layer[12];
  size_t count;
  double length;
  bool answer;

  FAILS(dfl_terrain_new(NULL, 6, 2, 1, &none), NULL_POINTER, "walkable is null");
  EXPECT(none == NULL);
  FAILS(dfl_terrain_new(cells, 6, 2, 1, NULL), NULL_POINTER, "out is null");
  FAILS(dfl_terrain_new(cells, UINT32_MAX, 2, 1, &none), BAD_ARGUMENT, "not supported");
  FAILS(dfl_terrain_new(cells, 6, 2, NAN, &none), BAD_ARGUMENT, "NaN");
  FAILS(dfl_terrain_read("no such level.map", &none), BAD_FILE, "no such level.map");
  FAILS(dfl_terrain_read("\xff", &none), BAD_ARGUMENT, "UTF-8");
  FAILS(dfl_analysis_new(NULL, NULL, &analysis), NULL_POINTER, "terrain is null");
  FAILS(dfl_query_new("ready = 'take-covers'", &query), BAD_ARGUMENT, "take-cover");
  dfl_terrain_free(NULL);

  TRY(dfl_terrain_new(cells, 6, 2, 1, &terrain));
  TRY(dfl_analysis_new(terrain, NULL, &analysis));
  FAILS(dfl_analysis_layer(analysis, DFL_LAYER_CLEARANCE, layer, 11), SHORT_BUFFER, "12 are needed");
  FAILS(dfl_analysis_layer(analysis, DFL_LAYER_CLEARANCE, NULL, 12), NULL_POINTER, "buffer");
  FAILS(dfl_analysis_layer(analysis, 99, layer, 12), BAD_ARGUMENT, "no layer 99");
  FAILS(dfl_analysis_regions(analysis, NULL, 0, &count), SHORT_BUFFER, "2 are needed");
  EXPECT(count == 2);

  TRY(dfl_sight_new(terrain, &sight));
  TRY(dfl_view_new(&view));
  FAILS(dfl_sight_sees(sight, 0, 0, 1.7f, 1, 5, 1.7f, &answer), BAD_ARGUMENT, "1,5 is outside");
  memset(&options, 0, sizeof options);
  FAILS(dfl_sight_view(sight, 0, 0, &options, view), BAD_ARGUMENT, "initialise");
  /* A program from before the struct had its later fields. */
  TRY(dfl_view_options_init(&options, offsetof(DflViewOptions, range)));
  options.range = -1;
  TRY(dfl_sight_view(sight, 0, 0, &options, view));
  TRY(dfl_view_contains(view, 1, 1, &answer));
  EXPECT(answer && options.cone == 0);

  TRY(dfl_route_map_new(terrain, 0, &map));
  TRY(dfl_finder_new(&finder));
  FAILS(dfl_finder_find(finder, map, 2, 0, 0, 0, DFL_METHOD_AUTO, &length), BAD_ARGUMENT, "nearest walkable");
  FAILS(dfl_finder_find(finder, map, 0, 0, INT32_MIN, INT32_MAX, 0, &length), BAD_ARGUMENT, "outside");
  FAILS(dfl_finder_set_costs(finder, map, layer, SIZE_MAX), BAD_ARGUMENT, "cannot have");

  dfl_finder_free(finder);
  dfl_route_map_free(map);
  dfl_view_free(view);
  dfl_sight_free(sight);
  dfl_analysis_free(analysis);
  dfl_terrain_free(terrain);
  return 0;
}
