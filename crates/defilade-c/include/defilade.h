/* Defilade's C interface; docs/c.md is the guide. cbindgen writes this file from the library's source. */

#ifndef DEFILADE_H
#define DEFILADE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended. After anything but OK, `dfl_last_error` has the cause.
typedef enum DflStatus {
  DFL_STATUS_OK = 0,
  // A pointer that is needed is null.
  DFL_STATUS_NULL_POINTER = 1,
  // A buffer is too short. Where the call gives a count, that is the length needed.
  DFL_STATUS_SHORT_BUFFER = 2,
  // A value, a cell or an option cannot be worked with.
  DFL_STATUS_BAD_ARGUMENT = 3,
  // A file cannot be read, or is faulty.
  DFL_STATUS_BAD_FILE = 4,
  // A fault in the library. Free the handles that the call could change.
  DFL_STATUS_INTERNAL = 5,
  // The work needs more memory than there is.
  DFL_STATUS_NO_MEMORY = 6,
} DflStatus;

// How a link is taken.
typedef enum DflLinkKind {
  DFL_LINK_KIND_OTHER = 0,
  DFL_LINK_KIND_DROP = 1,
  DFL_LINK_KIND_JUMP = 2,
  DFL_LINK_KIND_LADDER = 3,
  DFL_LINK_KIND_LIFT = 4,
  DFL_LINK_KIND_TELEPORT = 5,
} DflLinkKind;

typedef enum DflAgentState {
  DFL_AGENT_STATE_MOVING = 0,
  DFL_AGENT_STATE_WAITING = 1,
  DFL_AGENT_STATE_ON_LINK = 2,
  DFL_AGENT_STATE_ARRIVED = 3,
  DFL_AGENT_STATE_NO_WAY = 4,
} DflAgentState;

// Who gets through a door.
typedef enum DflDoorState {
  // Everyone, and sight and noise.
  DFL_DOOR_STATE_OPEN = 0,
  // Those whose filter opens doors.
  DFL_DOOR_STATE_SHUT = 1,
  // Those whose filter has its key.
  DFL_DOOR_STATE_LOCKED = 2,
} DflDoorState;

typedef enum DflPassageType {
  DFL_PASSAGE_TYPE_LINK = 0,
  DFL_PASSAGE_TYPE_DOOR = 1,
  DFL_PASSAGE_TYPE_CROUCH = 2,
  DFL_PASSAGE_TYPE_AREA = 3,
} DflPassageType;

// What a seeker is doing.
typedef enum DflSeekerState {
  DFL_SEEKER_STATE_RUN = 0,
  DFL_SEEKER_STATE_SEEK = 1,
  DFL_SEEKER_STATE_PATROL = 2,
} DflSeekerState;

// A number for each cell. Whole numbers over 16,777,216 are rounded.
typedef enum DflLayer {
  // Metres to the nearest blocked cell.
  DFL_LAYER_CLEARANCE = 0,
  // The region's id, and 0 where blocked.
  DFL_LAYER_REGIONS = 1,
  // The share of routes over the cell.
  DFL_LAYER_TRAFFIC = 2,
  // 0 blocked, 1 open ground, 2 street, 3 junction, 4 room.
  DFL_LAYER_SHAPE = 3,
  // How many walkable cells see the cell.
  DFL_LAYER_EXPOSURE = 4,
} DflLayer;

// Settings of the regions for a kind of level.
typedef enum DflPreset {
  DFL_PRESET_DEFAULT = 0,
  DFL_PRESET_INDOOR = 1,
  DFL_PRESET_RTS = 2,
} DflPreset;

// What an object means for movement.
typedef enum DflRole {
  DFL_ROLE_WALK_ON = 0,
  DFL_ROLE_WALK_THROUGH = 1,
  DFL_ROLE_OBSTACLE = 2,
} DflRole;

// How a path is searched for.
typedef enum DflMethod {
  DFL_METHOD_AUTO = 0,
  DFL_METHOD_ASTAR = 1,
  DFL_METHOD_JPS = 2,
  DFL_METHOD_INDEX = 3,
  DFL_METHOD_TILES = 4,
  DFL_METHOD_ANY_ANGLE = 5,
} DflMethod;

// Something that `dfl_world_lines` draws.
typedef enum DflOverlay {
  DFL_OVERLAY_REGIONS = 0,
  DFL_OVERLAY_CHOKES = 1,
  DFL_OVERLAY_COVER = 2,
  DFL_OVERLAY_LINKS = 3,
} DflOverlay;

// One list of a `DflChanges`.
typedef enum DflChange {
  DFL_CHANGE_REGION_APPEARED = 0,
  DFL_CHANGE_REGION_CHANGED = 1,
  DFL_CHANGE_REGION_WENT = 2,
  DFL_CHANGE_CHOKE_APPEARED = 3,
  DFL_CHANGE_CHOKE_CHANGED = 4,
  DFL_CHANGE_CHOKE_WENT = 5,
} DflChange;

// Clearance, regions, chokes, traffic, shape and exposure.
typedef struct DflAnalysis DflAnalysis;

// The ids that appeared, changed or went.
typedef struct DflChanges DflChanges;

// Agents that walk to their goals, keep off the walls and each other, and take turns at doors.
typedef struct DflCrowd DflCrowd;

// A 2D level: open ground with outlines on it, in the game's own pixels.
typedef struct DflDrawing DflDrawing;

// The areas, links, low passages and doors that a unit may use.
typedef struct DflFilter DflFilter;

// One thread's scratch space, its costs, and the last path that it found.
typedef struct DflFinder DflFinder;

// One or more seekers after one target.
typedef struct DflHunt DflHunt;

// Values that spread over the walkable cells, and never through a wall.
typedef struct DflInfluence DflInfluence;

// A position query with its points and its scratch space.
typedef struct DflQuery DflQuery;

// One position for each owner.
typedef struct DflReservations DflReservations;

// A path with what it passes. Use one again, and no search allocates for it.
typedef struct DflRoute DflRoute;

// The level as one kind of unit finds it. Threads may share it.
typedef struct DflRouteMap DflRouteMap;

// Triangles and a heightmap to bake. Y is up.
typedef struct DflScene DflScene;

// Agents of a crowd that run after a target while one sees it, search when it is lost, and otherwise patrol.
typedef struct DflSeekers DflSeekers;

// Who sees what.
typedef struct DflSight DflSight;

// What observers have seen lately.
typedef struct DflSightings DflSightings;

// A level as a grid.
typedef struct DflTerrain DflTerrain;

// The cells that an observer sees. Once warm, a new view into it allocates nothing.
typedef struct DflView DflView;

// A level, with everything that is derived from it. Each part is built when it is first needed.
typedef struct DflWorld DflWorld;

// Options for `dfl_analysis_new`.
typedef struct DflAnalysisOptions {
  size_t size;
  uint64_t seed;
  // A DflPreset.
  uint32_t preset;
  // NaN, the default, is the preset's.
  float merge_ratio;
  // Above 0, the regions are of sight at this height, and not of movement.
  float eye_height;
  // The metres within which exposure is counted.
  float exposure_range;
} DflAnalysisOptions;

// A cell: x right and y down from the top left.
typedef struct DflCell {
  int32_t x;
  int32_t y;
} DflCell;

// An area that is wider than the ways out of it. Its id is its place in the list, from 1.
typedef struct DflRegion {
  struct DflCell centre;
  // In square metres.
  float area;
} DflRegion;

// A way between two regions. Its id is its place in the list, from 1.
typedef struct DflChoke {
  struct DflCell cell;
  uint32_t regions[2];
  // In metres.
  float width;
  // The share of routes through it.
  float traffic;
  // Whether closing it cuts the map in two.
  bool is_critical;
} DflChoke;

// A position in the level's own coordinates. A 2D level uses x and y. In a 3D level, a height of NaN stands
// for the floor's.
typedef struct DflPoint {
  double x;
  double y;
  double z;
} DflPoint;

// Lengths are metres.
typedef struct DflViewOptions {
  size_t size;
  float eye_height;
  float target_height;
  float range;
  // In degrees, clockwise from east.
  float facing;
  // The whole angle, in degrees.
  float cone;
  // Not 0 to add the walls that are lit.
  uint32_t lit_walls;
} DflViewOptions;

// The positions that a query knows by one name, such as "threats".
typedef struct DflNamedPoints {
  const char *name;
  const struct DflPoint *points;
  size_t count;
} DflNamedPoints;

// A drop, a jump, a ladder or the like.
typedef struct DflWorldLink {
  struct DflPoint from;
  struct DflPoint to;
  enum DflLinkKind kind;
  uint32_t tag;
  // In metres of plain ground.
  float cost;
  bool is_two_way;
} DflWorldLink;

typedef struct DflCrowdOptions {
  size_t size;
  // The most routes that are searched for in a tick.
  uint32_t searches;
  // In metres. Agents whose floors differ by more pass over each other.
  float height;
} DflCrowdOptions;

// In metres and seconds.
typedef struct DflAgentOptions {
  size_t size;
  float radius;
  float speed;
  float acceleration;
} DflAgentOptions;

// An agent as it is now.
typedef struct DflCrowdAgent {
  uint32_t id;
  enum DflAgentState state;
  struct DflPoint position;
  // In the level's own units a second, along the ground.
  struct DflPoint velocity;
  // While it is on a link, the kind and the tag of that.
  enum DflLinkKind link_kind;
  uint32_t link_tag;
  // Whether it is about to come to a shut door or waits there, and which that is.
  bool asks_for_door;
  uint32_t door;
  bool is_crouched;
} DflCrowdAgent;

// A door as it is now. Its id is its place among all.
typedef struct DflDoor {
  enum DflDoorState state;
  struct DflPoint posts[2];
  // In UTF-8, with no NUL after it. It lasts until the world is freed.
  const char *name;
  size_t name_length;
} DflDoor;

// A stretch of a route that is more than plain walking.
typedef struct DflPassage {
  enum DflPassageType what;
  // For a link.
  enum DflLinkKind kind;
  // A link's tag, a door's id, or an area's place among those of the level.
  uint32_t number;
  // The place of the route's last position before it, or at its start. A link leads from that very one to the next.
  size_t leg;
  struct DflPoint start;
  struct DflPoint end;
} DflPassage;

// Lengths are metres.
typedef struct DflBakeOptions {
  size_t size;
  // NaN chooses the finest that the scene's size allows, down to the default of 0.2.
  float cell_size;
  float agent_height;
  float step;
  // In degrees.
  float slope;
  float wade;
  // NaN, the default, is no water.
  float water_level;
  // The headroom that the agent needs when it crouches. NaN, the default, is no crouching.
  float crouch_height;
  // The furthest that it drops from a ledge, and the widest gap that it jumps. Default 0.
  float drop;
  float jump;
} DflBakeOptions;

// A narrow place between two regions. Its id lasts through edits.
typedef struct DflWorldChoke {
  uint32_t id;
  struct DflPoint position;
  // In metres.
  float width;
  uint32_t regions[2];
  bool is_critical;
} DflWorldChoke;

// An open space between chokes. Its id lasts through edits.
typedef struct DflWorldRegion {
  uint32_t id;
  // In square metres.
  float area;
  struct DflPoint centre;
} DflWorldRegion;

// Lengths are metres, and times seconds.
typedef struct DflHuntOptions {
  size_t size;
  uint64_t seed;
  float range;
  // The whole angle of a seeker's view, in degrees.
  float cone;
  float eye_height;
  float target_height;
  float target_speed;
  float give_up;
  float patrol_range;
  float spacing;
} DflHuntOptions;

// A noise as one listener hears it.
typedef struct DflHeard {
  // Its place among the listeners.
  size_t listener;
  // The metres that the noise has come.
  float distance;
  // The last corner on its way, or the source if that is in view.
  struct DflPoint from;
} DflHeard;

// One who looks. Angles are degrees, and lengths metres.
typedef struct DflObserver {
  // It does not look at a target with the same id.
  uint32_t id;
  struct DflPoint position;
  float facing;
  // The whole angle of its view.
  float cone;
  float range;
  float eye_height;
} DflObserver;

// One who may be seen, at so many metres above its feet.
typedef struct DflTarget {
  uint32_t id;
  struct DflPoint position;
  float height;
} DflTarget;

// Where an observer last saw a target.
typedef struct DflSighting {
  uint32_t observer;
  uint32_t target;
  bool is_seen;
  struct DflPoint position;
  float seconds_ago;
} DflSighting;

// Where a cell is in its level.
typedef struct DflLocation {
  // The cell of storey 0 in its column.
  struct DflCell plan_cell;
  // From 0.
  uint32_t storey;
  // Of its floor, in metres.
  float height;
} DflLocation;

// Where a seeker is.
typedef struct DflPose {
  struct DflCell cell;
  // In degrees, clockwise from east.
  float facing;
} DflPose;

// Where a seeker should go.
typedef struct DflOrder {
  enum DflSeekerState state;
  struct DflCell goal;
} DflOrder;

// One answer to a query.
typedef struct DflPosition {
  struct DflCell cell;
  float score;
} DflPosition;

// Where a ray stopped.
typedef struct DflRayHit {
  struct DflPoint point;
  struct DflPoint normal;
  // In metres.
  float distance;
  // The object's name in UTF-8, with no NUL after it, or null. It lasts until the world is edited or freed.
  const char *name;
  size_t name_length;
  // An obstacle's handle, or 0.
  uint64_t obstacle;
} DflRayHit;

// How a unit sees a threat without leaving its place. Left and right are its own, as it faces the threat.
typedef struct DflShots {
  bool rise;
  bool lean_left;
  bool lean_right;
} DflShots;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Sets the defaults. Pass `sizeof *options`.
enum DflStatus dfl_analysis_options_init(struct DflAnalysisOptions *options, size_t size);

// Analyses a terrain.
enum DflStatus dfl_analysis_new(const struct DflTerrain *terrain,
                                const struct DflAnalysisOptions *options,
                                struct DflAnalysis **out);

// Frees an analysis.
void dfl_analysis_free(struct DflAnalysis *_analysis);

// One DflLayer, row by row.
enum DflStatus dfl_analysis_layer(const struct DflAnalysis *analysis,
                                  uint32_t layer,
                                  float *buffer,
                                  size_t capacity);

// A cell's region, or 0 if it is blocked.
enum DflStatus dfl_analysis_region_at(const struct DflAnalysis *analysis,
                                      int32_t x,
                                      int32_t y,
                                      uint32_t *out);

// The regions.
enum DflStatus dfl_analysis_regions(const struct DflAnalysis *analysis,
                                    struct DflRegion *buffer,
                                    size_t capacity,
                                    size_t *count);

// The chokes.
enum DflStatus dfl_analysis_chokes(const struct DflAnalysis *analysis,
                                   struct DflChoke *buffer,
                                   size_t capacity,
                                   size_t *count);

// The floor under an object's origin, which may be at its feet, its middle or its eyes.
enum DflStatus dfl_world_floor_below(const struct DflWorld *world,
                                     const struct DflPoint *point,
                                     struct DflPoint *out,
                                     bool *is_found);

// Where a unit can stand that is meant by any point: below it, or else the nearest. The filter may be null.
enum DflStatus dfl_world_snap(const struct DflWorld *world,
                              const struct DflPoint *point,
                              float radius,
                              const struct DflFilter *filter,
                              struct DflPoint *out,
                              bool *is_found);

// Whether every step of a route can still be taken.
enum DflStatus dfl_world_holds(const struct DflWorld *world,
                               const struct DflRoute *route,
                               bool *out);

// As `dfl_world_sees`, at heights in metres above the floor.
enum DflStatus dfl_world_sees_with(const struct DflWorld *world,
                                   const struct DflPoint *observer,
                                   float eye_height,
                                   const struct DflPoint *target,
                                   float target_height,
                                   bool *out);

// Whether `dfl_world_cast` would hit nothing, which is quicker to tell.
enum DflStatus dfl_world_is_clear(const struct DflWorld *world,
                                  const struct DflPoint *from,
                                  const struct DflPoint *to,
                                  bool *out);

// All that an observer sees. The facing is in degrees, from the first axis on the ground towards the second.
enum DflStatus dfl_world_view(const struct DflWorld *world,
                              const struct DflPoint *observer,
                              const struct DflViewOptions *options,
                              struct DflView *view);

// Whether a position is in a view.
enum DflStatus dfl_world_is_in_view(const struct DflWorld *world,
                                    const struct DflView *view,
                                    const struct DflPoint *position,
                                    bool *out);

// The positions that a query chooses, best first. The filter may be null.
enum DflStatus dfl_world_query(const struct DflWorld *world,
                               const struct DflQuery *query,
                               const struct DflNamedPoints *points,
                               size_t name_count,
                               float radius,
                               const struct DflFilter *filter,
                               struct DflPoint *buffer,
                               size_t capacity,
                               size_t *count);

// The ends of straight lines that show a `DflOverlay`, two points for each.
enum DflStatus dfl_world_lines(const struct DflWorld *world,
                               uint32_t overlay,
                               struct DflPoint *buffer,
                               size_t capacity,
                               size_t *count);

// The level's own links: those that it was given, and the drops and jumps that the bake found.
enum DflStatus dfl_world_links(const struct DflWorld *world,
                               struct DflWorldLink *buffer,
                               size_t capacity,
                               size_t *count);

// The name of the area at a position, in UTF-8 with no NUL after it. It is empty on plain ground.
enum DflStatus dfl_world_area_at(const struct DflWorld *world,
                                 const struct DflPoint *position,
                                 uint8_t *buffer,
                                 size_t capacity,
                                 size_t *count);

// The column and the row of the tile at a position.
enum DflStatus dfl_world_tile_at(const struct DflWorld *world,
                                 const struct DflPoint *position,
                                 int32_t *column,
                                 int32_t *row);

// The position of the middle of a tile.
enum DflStatus dfl_world_tile_centre(const struct DflWorld *world,
                                     int32_t column,
                                     int32_t row,
                                     struct DflPoint *out);

// The findings of `defilade check` with its defaults: lines of UTF-8, each beginning "error" or "warning".
enum DflStatus dfl_world_review(const struct DflWorld *world,
                                uint8_t *buffer,
                                size_t capacity,
                                size_t *count);

// The cause of this thread's last failure, as UTF-8. It lasts until that thread's next failure.
const char *dfl_last_error(void);

// Sets the defaults. Pass `sizeof *options`.
enum DflStatus dfl_crowd_options_init(struct DflCrowdOptions *options, size_t size);

// Sets the defaults. Pass `sizeof *options`.
enum DflStatus dfl_agent_options_init(struct DflAgentOptions *options, size_t size);

// A crowd with no agents.
enum DflStatus dfl_crowd_new(const struct DflCrowdOptions *options, struct DflCrowd **out);

// A crowd that goes on exactly as this one does, for rollback.
enum DflStatus dfl_crowd_clone(const struct DflCrowd *crowd, struct DflCrowd **out);

// Its whole state as bytes.
enum DflStatus dfl_crowd_save(const struct DflCrowd *crowd,
                              uint8_t *buffer,
                              size_t capacity,
                              size_t *count);

// The crowd that `dfl_crowd_save` gave these bytes for.
enum DflStatus dfl_crowd_load(const uint8_t *bytes, size_t count, struct DflCrowd **out);

// Frees a crowd.
void dfl_crowd_free(struct DflCrowd *_crowd);

// Adds an agent, which stands until it has a goal. `out` gets its id.
enum DflStatus dfl_crowd_add(struct DflCrowd *crowd,
                             const struct DflWorld *world,
                             const struct DflPoint *position,
                             const struct DflAgentOptions *options,
                             uint32_t *out);

// Those who followed it stay where they are.
enum DflStatus dfl_crowd_remove(struct DflCrowd *crowd, uint32_t agent);

// An agent's radius, speed and acceleration. Initialise the options first.
enum DflStatus dfl_crowd_options(const struct DflCrowd *crowd,
                                 uint32_t agent,
                                 struct DflAgentOptions *options);

// Changes an agent's radius, speed and acceleration.
enum DflStatus dfl_crowd_set_options(struct DflCrowd *crowd,
                                     uint32_t agent,
                                     const struct DflAgentOptions *options);

// Sets the areas, links, low passages and doors that an agent may use.
enum DflStatus dfl_crowd_set_filter(struct DflCrowd *crowd,
                                    uint32_t agent,
                                    const struct DflFilter *filter);

// Opens each door that an agent asks for. Call it after a step.
enum DflStatus dfl_crowd_open_doors(const struct DflCrowd *crowd, struct DflWorld *world);

// Sends an agent to a position. For a target that moves, call it in every frame.
enum DflStatus dfl_crowd_go_to(struct DflCrowd *crowd,
                               const struct DflWorld *world,
                               uint32_t agent,
                               const struct DflPoint *goal);

// Keeps an agent beside another.
enum DflStatus dfl_crowd_follow(struct DflCrowd *crowd,
                                const struct DflWorld *world,
                                uint32_t agent,
                                uint32_t target);

// Sends an agent to the nearest goal of a flow.
enum DflStatus dfl_crowd_join_flow(struct DflCrowd *crowd,
                                   const struct DflWorld *world,
                                   uint32_t agent,
                                   uint32_t flow);

// Takes an agent's goal away.
enum DflStatus dfl_crowd_stop(struct DflCrowd *crowd, const struct DflWorld *world, uint32_t agent);

// One or more goals for many agents, which share a flow field for them. `out` gets its id.
enum DflStatus dfl_crowd_add_flow(struct DflCrowd *crowd,
                                  const struct DflWorld *world,
                                  const struct DflPoint *goals,
                                  size_t count,
                                  uint32_t *out);

// Gives a flow other goals, which its agents then go to.
enum DflStatus dfl_crowd_set_flow(struct DflCrowd *crowd,
                                  const struct DflWorld *world,
                                  uint32_t flow,
                                  const struct DflPoint *goals,
                                  size_t count);

// Its agents stay where they are.
enum DflStatus dfl_crowd_remove_flow(struct DflCrowd *crowd, uint32_t flow);

// Puts an agent where the game has moved it. It keeps its velocity and its goal.
enum DflStatus dfl_crowd_set_position(struct DflCrowd *crowd,
                                      const struct DflWorld *world,
                                      uint32_t agent,
                                      const struct DflPoint *position);

// Moves every agent on by so many seconds, from 0 to 10.
enum DflStatus dfl_crowd_step(struct DflCrowd *crowd, const struct DflWorld *world, float seconds);

// Where an agent is, and what it does.
enum DflStatus dfl_crowd_agent(const struct DflCrowd *crowd,
                               const struct DflWorld *world,
                               uint32_t agent,
                               struct DflCrowdAgent *out);

// The same for all, in the order that they were added.
enum DflStatus dfl_crowd_agents(const struct DflCrowd *crowd,
                                const struct DflWorld *world,
                                struct DflCrowdAgent *buffer,
                                size_t capacity,
                                size_t *count);

// Those of the level's file, and then those that were added.
enum DflStatus dfl_world_doors(const struct DflWorld *world,
                               struct DflDoor *buffer,
                               size_t capacity,
                               size_t *count);

// Hangs an open door between two posts, one at each side of a doorway. `out` gets its id.
enum DflStatus dfl_world_add_door(struct DflWorld *world,
                                  const struct DflPoint *post,
                                  const struct DflPoint *other_post,
                                  uint32_t *out);

// The state is a `DflDoorState`.
enum DflStatus dfl_world_set_door(struct DflWorld *world, uint32_t door, uint32_t state);

// Adds an upright box, and gives its handle. Lengths are metres, and the height may be infinite. The angle is
// in degrees, from the level's first axis on the ground towards its second.
enum DflStatus dfl_world_add_box(struct DflWorld *world,
                                 const struct DflPoint *centre,
                                 double width,
                                 double depth,
                                 float height,
                                 double angle,
                                 uint64_t *out);

// The same for a cylinder.
enum DflStatus dfl_world_add_disc(struct DflWorld *world,
                                  const struct DflPoint *centre,
                                  double radius,
                                  float height,
                                  uint64_t *out);

// The same for any outline. Each corner is two numbers: metres from the centre, along the ground.
enum DflStatus dfl_world_add_polygon(struct DflWorld *world,
                                     const struct DflPoint *centre,
                                     const double *corners,
                                     size_t corner_count,
                                     float height,
                                     uint64_t *out);

// Moves an obstacle, and gives it this angle.
enum DflStatus dfl_world_move_obstacle(struct DflWorld *world,
                                       uint64_t obstacle,
                                       const struct DflPoint *centre,
                                       double angle);

// Leaves exactly what was beneath the obstacle.
enum DflStatus dfl_world_remove_obstacle(struct DflWorld *world, uint64_t obstacle);

// The handles of all the obstacles.
enum DflStatus dfl_world_obstacles(const struct DflWorld *world,
                                   uint64_t *buffer,
                                   size_t capacity,
                                   size_t *count);

// Blocks or frees the ground itself, between two opposite corners.
enum DflStatus dfl_world_set_walkable(struct DflWorld *world,
                                      const struct DflPoint *corner,
                                      const struct DflPoint *opposite,
                                      bool is_walkable);

// Gives regions to the floor at a position, such as a roof. `out` tells whether it had none.
enum DflStatus dfl_world_add_to_play_area(struct DflWorld *world,
                                          const struct DflPoint *position,
                                          bool *out);

// Finds regions and chokes by a `DflPreset` from now on.
enum DflStatus dfl_world_set_preset(struct DflWorld *world, uint32_t preset);

// Speeds up the paths of one radius and filter, until an edit changes where it fits. The filter may be null.
enum DflStatus dfl_world_build_index(struct DflWorld *world,
                                     float radius,
                                     const struct DflFilter *filter);

// Makes the smooth routes of one radius and filter quick, and the shortest. It outlasts edits that only block. The filter may be null.
enum DflStatus dfl_world_build_corner_index(struct DflWorld *world,
                                            float radius,
                                            const struct DflFilter *filter);

// Takes the indexes that were built on a clone, as on another thread.
enum DflStatus dfl_world_adopt_indexes(struct DflWorld *world, const struct DflWorld *clone);

// One that pays the level's own costs, takes every link, does not crouch, and passes only open doors.
enum DflStatus dfl_filter_new(struct DflFilter **out);

// Frees a filter. Agents that were given it keep their own.
void dfl_filter_free(struct DflFilter *_filter);

// What a metre costs in the areas of a name, or in low passages, whose name is "crouch". Infinity forbids them.
enum DflStatus dfl_filter_set_area_cost(struct DflFilter *filter,
                                        const char *name,
                                        float cost);

// Multiplies the cost of the links of a `DflLinkKind`. Infinity forbids them.
enum DflStatus dfl_filter_set_link_cost(struct DflFilter *filter, uint32_t kind, float factor);

// Whether it passes low passages.
enum DflStatus dfl_filter_set_crouch(struct DflFilter *filter, bool crouches);

// Whether it may open shut doors, and whether locked ones too.
enum DflStatus dfl_filter_set_doors(struct DflFilter *filter, bool opens, bool unlocks);

// It may open this door, shut or locked.
enum DflStatus dfl_filter_add_key(struct DflFilter *filter, uint32_t door);

// An empty route.
enum DflStatus dfl_route_new(struct DflRoute **out);

// Has `dfl_world_route` fill it with straight lines at any angle, and not with steps in eight directions.
enum DflStatus dfl_route_set_smooth(struct DflRoute *route,
                                    bool is_smooth);

// Frees a route.
void dfl_route_free(struct DflRoute *_route);

// As `dfl_world_path`, with a filter, which may be null. With no path, the route is left empty.
enum DflStatus dfl_world_route(const struct DflWorld *world,
                               const struct DflPoint *start,
                               const struct DflPoint *goal,
                               float radius,
                               const struct DflFilter *filter,
                               struct DflRoute *route,
                               bool *is_found);

// In metres, seen from above. A link counts as its cost.
enum DflStatus dfl_route_length(const struct DflRoute *route, double *out);

// The start, each corner and the goal.
enum DflStatus dfl_route_positions(const struct DflRoute *route,
                                   struct DflPoint *buffer,
                                   size_t capacity,
                                   size_t *count);

// Its links, doors, low passages and areas, in the order that they begin.
enum DflStatus dfl_route_passages(const struct DflRoute *route,
                                  struct DflPassage *buffer,
                                  size_t capacity,
                                  size_t *count);

// All 0.
enum DflStatus dfl_influence_new(const struct DflTerrain *terrain, struct DflInfluence **out);

// Frees an influence.
void dfl_influence_free(struct DflInfluence *_influence);

// Sets one cell.
enum DflStatus dfl_influence_set(struct DflInfluence *influence, int32_t x, int32_t y, float value);

// Sets every cell, row by row.
enum DflStatus dfl_influence_copy_from(struct DflInfluence *influence,
                                       const float *values,
                                       size_t count);

// One step of propagation, with the decay over a metre and the growth of `docs/influence.md`.
enum DflStatus dfl_influence_step(struct DflInfluence *influence, float decay, float growth);

// Every cell, row by row.
enum DflStatus dfl_influence_copy_to(struct DflInfluence *influence,
                                     float *buffer,
                                     size_t capacity);

// Reads any level file, and bakes it if it needs that. A project file holds the options.
enum DflStatus dfl_world_open(const char *path, struct DflWorld **out);

// The same from a file's bytes. Its name tells the format.
enum DflStatus dfl_world_from_bytes(const uint8_t *bytes,
                                    size_t count,
                                    const char *name,
                                    struct DflWorld **out);

// From a copy of a grid, which may come from arrays or from a scene.
enum DflStatus dfl_world_new(const struct DflTerrain *terrain, struct DflWorld **out);

// A snapshot for another thread. It shares all data until one of the two is edited.
enum DflStatus dfl_world_clone(const struct DflWorld *world, struct DflWorld **out);

// Frees a world.
void dfl_world_free(struct DflWorld *_world);

// Bakes a scene, with its links and its names.
enum DflStatus dfl_world_bake(const struct DflScene *scene,
                              const struct DflBakeOptions *options,
                              struct DflWorld **out);

// Builds what the first path, look and agent of a radius would. Call it where the level loads.
enum DflStatus dfl_world_prepare(const struct DflWorld *world, float radius);

// A baked file of the level, without its obstacles.
enum DflStatus dfl_world_to_bytes(const struct DflWorld *world,
                                  uint8_t *buffer,
                                  size_t capacity,
                                  size_t *count);

// The choices of reading and baking that a user should hear of: lines of UTF-8, with no NUL after them.
enum DflStatus dfl_world_warnings(const struct DflWorld *world,
                                  uint8_t *buffer,
                                  size_t capacity,
                                  size_t *count);

// Names and places the mesh that was added last. The transform is 16 numbers, column by column, and may mirror.
enum DflStatus dfl_scene_place_last(struct DflScene *scene,
                                    const char *name,
                                    const double *transform,
                                    bool blocks_sight);

// Makes the mesh that was added last an area, with a name and the cost of a metre on it.
enum DflStatus dfl_scene_set_last_area(struct DflScene *scene, const char *name, float cost);

// Adds a ladder, a lift or the like, of a `DflLinkKind`. The tag is a number of the game's own.
enum DflStatus dfl_scene_add_link(struct DflScene *scene,
                                  uint32_t kind,
                                  const struct DflPoint *from,
                                  const struct DflPoint *to,
                                  bool is_two_way,
                                  uint32_t tag);

// Open ground between two opposite corners. A tile is so many pixels wide, and counts as a metre.
enum DflStatus dfl_drawing_new(const struct DflPoint *corner,
                               const struct DflPoint *opposite,
                               double tile,
                               struct DflDrawing **out);

// Adds a wall, or with `blocks_sight` false a pit. Each corner is two numbers; two corners make a thin wall.
enum DflStatus dfl_drawing_add(struct DflDrawing *drawing,
                               const double *corners,
                               size_t corner_count,
                               bool blocks_sight);

// Frees a drawing.
void dfl_drawing_free(struct DflDrawing *_drawing);

// With four cells along a tile.
enum DflStatus dfl_world_from_drawing(const struct DflDrawing *drawing, struct DflWorld **out);

// The id of the region at a position, or 0 if that is on no floor.
enum DflStatus dfl_world_region_at(const struct DflWorld *world,
                                   const struct DflPoint *position,
                                   uint32_t *out);

// Every choke of the level as it is now.
enum DflStatus dfl_world_chokes(const struct DflWorld *world,
                                struct DflWorldChoke *buffer,
                                size_t capacity,
                                size_t *count);

// Every region of the level as it is now. Its chokes name its neighbours.
enum DflStatus dfl_world_regions(const struct DflWorld *world,
                                 struct DflWorldRegion *buffer,
                                 size_t capacity,
                                 size_t *count);

// The id of the choke at a position, or 0 if there is none.
enum DflStatus dfl_world_choke_at(const struct DflWorld *world,
                                  const struct DflPoint *position,
                                  uint32_t *out);

// The chokes to pass, in order, if there is a way.
enum DflStatus dfl_world_chokes_between(const struct DflWorld *world,
                                        const struct DflPoint *start,
                                        const struct DflPoint *goal,
                                        struct DflWorldChoke *buffer,
                                        size_t capacity,
                                        size_t *count,
                                        bool *is_found);

// What edits have done to regions and chokes since the last such call.
enum DflStatus dfl_world_take_changes(struct DflWorld *world, struct DflChanges **out);

// The ids in the list of a `DflChange`.
enum DflStatus dfl_changes_ids(const struct DflChanges *changes,
                               uint32_t change,
                               uint32_t *buffer,
                               size_t capacity,
                               size_t *count);

// Frees the changes.
void dfl_changes_free(struct DflChanges *_changes);

// For a disc of this radius in metres; 0 is a point.
enum DflStatus dfl_route_map_new(const struct DflTerrain *terrain,
                                 float radius,
                                 struct DflRouteMap **out);

// Frees a route map.
void dfl_route_map_free(struct DflRouteMap *_map);

// Prepares the fastest method, until the next update.
enum DflStatus dfl_route_map_build_index(struct DflRouteMap *map);

// Takes in the terrain's changes between two corners.
enum DflStatus dfl_route_map_update(struct DflRouteMap *map,
                                    const struct DflTerrain *terrain,
                                    int32_t x0,
                                    int32_t y0,
                                    int32_t x1,
                                    int32_t y1);

// A finder with no costs.
enum DflStatus dfl_finder_new(struct DflFinder **out);

// Frees a finder.
void dfl_finder_free(struct DflFinder *_finder);

// Copies a cost for each cell of a map, which later searches add to the terrain's. A count of 0 takes them away.
enum DflStatus dfl_finder_set_costs(struct DflFinder *finder,
                                    const struct DflRouteMap *map,
                                    const float *costs,
                                    size_t count);

// Finds a path by a DflMethod, and gives its length in metres: INFINITY if there is none.
enum DflStatus dfl_finder_find(struct DflFinder *finder,
                               const struct DflRouteMap *map,
                               int32_t x,
                               int32_t y,
                               int32_t goal_x,
                               int32_t goal_y,
                               uint32_t method,
                               double *length);

// The cells of the last path, from its start.
enum DflStatus dfl_finder_path(const struct DflFinder *finder,
                               struct DflCell *buffer,
                               size_t capacity,
                               size_t *count);

// The cost from the nearest source to each cell, row by row: INFINITY where there is no way.
enum DflStatus dfl_finder_distances(struct DflFinder *finder,
                                    const struct DflRouteMap *map,
                                    const struct DflCell *sources,
                                    size_t source_count,
                                    float *buffer,
                                    size_t capacity);

// From the ids of one or more agents.
enum DflStatus dfl_seekers_new(const struct DflWorld *world,
                               const struct DflCrowd *crowd,
                               const uint32_t *agents,
                               size_t count,
                               const struct DflHuntOptions *options,
                               struct DflSeekers **out);

// Seekers that go on exactly as these do, for rollback with their crowd.
enum DflStatus dfl_seekers_clone(const struct DflSeekers *seekers, struct DflSeekers **out);

// Frees seekers. Their agents stay in the crowd.
void dfl_seekers_free(struct DflSeekers *_seekers);

// Has them look round, and sends each to its goal. Call it before each step of the crowd. The target may be null.
enum DflStatus dfl_seekers_tick(struct DflSeekers *seekers,
                                const struct DflWorld *world,
                                struct DflCrowd *crowd,
                                float seconds,
                                const struct DflPoint *target,
                                enum DflSeekerState *out);

// The target is believed, with a certainty from 0 to 1, to be within a walk of `radius` metres of a position.
enum DflStatus dfl_seekers_hear(struct DflSeekers *seekers,
                                const struct DflWorld *world,
                                const struct DflCrowd *crowd,
                                const struct DflPoint *position,
                                float radius,
                                float certainty);

// Lists the listeners that a noise reaches within `range` metres. Room for all of them is always enough.
enum DflStatus dfl_world_hear(const struct DflWorld *world,
                              const struct DflPoint *source,
                              float range,
                              const struct DflPoint *listeners,
                              size_t listener_count,
                              struct DflHeard *buffer,
                              size_t capacity,
                              size_t *count);

// A target that is not seen for more than `memory` seconds is forgotten.
enum DflStatus dfl_sightings_new(float memory, struct DflSightings **out);

// Frees sightings.
void dfl_sightings_free(struct DflSightings *_sightings);

// Lets every observer look for every target, so many seconds after the last look.
enum DflStatus dfl_sightings_look(struct DflSightings *sightings,
                                  const struct DflWorld *world,
                                  const struct DflObserver *observers,
                                  size_t observer_count,
                                  const struct DflTarget *targets,
                                  size_t target_count,
                                  float seconds);

// All that is known, in the order of the observers' ids and then the targets'.
enum DflStatus dfl_sightings_all(const struct DflSightings *sightings,
                                 struct DflSighting *buffer,
                                 size_t capacity,
                                 size_t *count);

// No answer is within `spacing` metres of another owner's position.
enum DflStatus dfl_reservations_new(float spacing, struct DflReservations **out);

// Frees reservations.
void dfl_reservations_free(struct DflReservations *_reservations);

// Gives an owner a position in place of its last one.
enum DflStatus dfl_reservations_reserve(struct DflReservations *reservations,
                                        const struct DflWorld *world,
                                        uint32_t owner,
                                        const struct DflPoint *position);

// Frees an owner's position, if it has one.
enum DflStatus dfl_reservations_release(struct DflReservations *reservations, uint32_t owner);

// As `dfl_world_take_cover`, away from the other owners' positions. The owner then holds the answer.
enum DflStatus dfl_reservations_take_cover(struct DflReservations *reservations,
                                           const struct DflWorld *world,
                                           uint32_t owner,
                                           const struct DflPoint *from,
                                           const struct DflPoint *threats,
                                           size_t threat_count,
                                           float radius,
                                           float range,
                                           struct DflPoint *out,
                                           bool *is_found);

// Sets the defaults. Pass `sizeof *options`.
enum DflStatus dfl_view_options_init(struct DflViewOptions *options, size_t size);

// Prepares a terrain for sight.
enum DflStatus dfl_sight_new(const struct DflTerrain *terrain, struct DflSight **out);

// Frees a sight.
void dfl_sight_free(struct DflSight *_sight);

// Takes in the terrain's changes between two corners.
enum DflStatus dfl_sight_update(struct DflSight *sight,
                                const struct DflTerrain *terrain,
                                int32_t x0,
                                int32_t y0,
                                int32_t x1,
                                int32_t y1);

// Whether eyes at one height over a cell see a target at a height over another.
enum DflStatus dfl_sight_sees(const struct DflSight *sight,
                              int32_t x,
                              int32_t y,
                              float eye_height,
                              int32_t target_x,
                              int32_t target_y,
                              float target_height,
                              bool *out);

// A cell's cover against standing threats: 0 none, 1 low, 2 full.
enum DflStatus dfl_sight_cover(const struct DflSight *sight,
                               int32_t x,
                               int32_t y,
                               const struct DflCell *threats,
                               size_t threat_count,
                               uint32_t *out);

// Replaces a view by that from a cell.
enum DflStatus dfl_sight_view(const struct DflSight *sight,
                              int32_t x,
                              int32_t y,
                              const struct DflViewOptions *options,
                              struct DflView *view);

// An empty view.
enum DflStatus dfl_view_new(struct DflView **out);

// Frees a view.
void dfl_view_free(struct DflView *_view);

// Whether a cell is in a view.
enum DflStatus dfl_view_contains(const struct DflView *view, int32_t x, int32_t y, bool *out);

// The cells of a view, in no set order.
enum DflStatus dfl_view_cells(const struct DflView *view,
                              struct DflCell *buffer,
                              size_t capacity,
                              size_t *count);

// How many storeys it has, and the rows of one.
enum DflStatus dfl_terrain_storeys(const struct DflTerrain *terrain,
                                   uint32_t *count,
                                   uint32_t *rows);

// The cell of the floor at a position in the level's own coordinates. If there is none within about a step, the
// error names the nearest.
enum DflStatus dfl_terrain_floor(const struct DflTerrain *terrain,
                                 double x,
                                 double y,
                                 double z,
                                 struct DflCell *out);

// The cell of a storey at an x and y of storey 0. Fails if that storey has no floor near it.
enum DflStatus dfl_terrain_cell_on(const struct DflTerrain *terrain,
                                   int32_t x,
                                   int32_t y,
                                   uint32_t storey,
                                   struct DflCell *out);

// The reverse, for any cell that a call has given.
enum DflStatus dfl_terrain_locate(const struct DflTerrain *terrain,
                                  int32_t x,
                                  int32_t y,
                                  struct DflLocation *out);

// Sets the defaults. Pass `sizeof *options`.
enum DflStatus dfl_hunt_options_init(struct DflHuntOptions *options, size_t size);

// A hunt that knows nothing yet.
enum DflStatus dfl_hunt_new(const struct DflRouteMap *map,
                            const struct DflHuntOptions *options,
                            struct DflHunt **out);

// Frees a hunt.
void dfl_hunt_free(struct DflHunt *_hunt);

// Gives each of `count` seekers an order. The hunt works out whether they see the target, which may be null.
enum DflStatus dfl_hunt_tick(struct DflHunt *hunt,
                             const struct DflRouteMap *map,
                             const struct DflSight *sight,
                             float seconds,
                             const struct DflCell *target,
                             const struct DflPose *seekers,
                             struct DflOrder *orders,
                             size_t count);

// Tells of a noise within `radius` metres of a cell, with a certainty from 0 to 1.
enum DflStatus dfl_hunt_hear(struct DflHunt *hunt,
                             const struct DflRouteMap *map,
                             int32_t x,
                             int32_t y,
                             float radius,
                             float certainty);

// How likely the target is to be on each cell, row by row.
enum DflStatus dfl_hunt_occupancy(const struct DflHunt *hunt,
                                  const struct DflRouteMap *map,
                                  float *buffer,
                                  size_t capacity);

// From the text of a query file, such as `ready = "take-cover"`. It may have no [points] or [layers].
enum DflStatus dfl_query_new(const char *toml,
                             struct DflQuery **out);

// Frees a query.
void dfl_query_free(struct DflQuery *_query);

// Replaces the points of a name, such as "self" or "threats".
enum DflStatus dfl_query_set_points(struct DflQuery *query,
                                    const char *name,
                                    const struct DflCell *points,
                                    size_t count);

// The best positions, best first. `analysis` may be null unless the query looks at clearance or regions.
enum DflStatus dfl_query_run(struct DflQuery *query,
                             const struct DflTerrain *terrain,
                             const struct DflRouteMap *map,
                             const struct DflSight *sight,
                             const struct DflAnalysis *analysis,
                             struct DflPosition *buffer,
                             size_t capacity,
                             size_t *count);

// Sets the defaults. Pass `sizeof *options`.
enum DflStatus dfl_bake_options_init(struct DflBakeOptions *options, size_t size);

// From a byte for each cell, row by row, in which 0 is a wall.
enum DflStatus dfl_terrain_new(const uint8_t *walkable,
                               uint32_t width,
                               uint32_t height,
                               float cell_size,
                               struct DflTerrain **out);

// Reads any level file, and bakes it if it needs that. A project file holds the options.
enum DflStatus dfl_terrain_read(const char *path, struct DflTerrain **out);

// Null is let pass, here and in every other free.
void dfl_terrain_free(struct DflTerrain *_terrain);

// Its columns and rows, which are those of every buffer. The rows of storey 0 are first, and are the level seen
// from above. Other storeys follow; `dfl_terrain_cell_on` and `dfl_terrain_locate` tell where.
enum DflStatus dfl_terrain_size(const struct DflTerrain *terrain,
                                uint32_t *width,
                                uint32_t *height);

// The cell of storey 0 at a position along the ground, in the level's own coordinates. It may be outside the grid.
enum DflStatus dfl_terrain_cell(const struct DflTerrain *terrain,
                                double x,
                                double z,
                                struct DflCell *out);

// The position of a cell's centre.
enum DflStatus dfl_terrain_position(const struct DflTerrain *terrain,
                                    int32_t x,
                                    int32_t y,
                                    double *out_x,
                                    double *out_z);

// 1 for each walkable cell and 0 for the rest, row by row.
enum DflStatus dfl_terrain_walkable(const struct DflTerrain *terrain,
                                    uint8_t *buffer,
                                    size_t capacity);

// Changes one cell. `blocker_height` is what hides things there: 0 for nothing, INFINITY for a building.
// Sight and route maps follow through their own update calls.
enum DflStatus dfl_terrain_set_tile(struct DflTerrain *terrain,
                                    int32_t x,
                                    int32_t y,
                                    bool walkable,
                                    float ground_height,
                                    float blocker_height,
                                    float cost);

// An empty scene.
enum DflStatus dfl_scene_new(struct DflScene **out);

// Frees a scene.
void dfl_scene_free(struct DflScene *_scene);

// Copies a mesh: three floats for each vertex, and three indexes for each triangle. `role` is a DflRole.
enum DflStatus dfl_scene_add_mesh(struct DflScene *scene,
                                  const float *vertices,
                                  size_t vertex_count,
                                  const uint32_t *triangles,
                                  size_t triangle_count,
                                  uint32_t role);

// Copies the ground's heights, row by row. They are its vertices, `spacing` metres apart, and a NaN is a hole.
enum DflStatus dfl_scene_set_heightmap(struct DflScene *scene,
                                       const float *heights,
                                       uint32_t width,
                                       uint32_t height,
                                       float spacing);

// What no seeder reaches is blocked.
enum DflStatus dfl_scene_add_seeder(struct DflScene *scene, double x, double y, double z);

// Bakes a scene to a grid.
enum DflStatus dfl_scene_bake(const struct DflScene *scene,
                              const struct DflBakeOptions *options,
                              struct DflTerrain **out);

// The start, each corner and the goal, for a unit of a radius in metres. With no path, the count is 0.
// `length` gets the metres, and may be null.
enum DflStatus dfl_world_path(const struct DflWorld *world,
                              const struct DflPoint *start,
                              const struct DflPoint *goal,
                              float radius,
                              struct DflPoint *buffer,
                              size_t capacity,
                              size_t *count,
                              double *length);

// Whether a unit that stands at one position sees one that stands at the other.
enum DflStatus dfl_world_sees(const struct DflWorld *world,
                              const struct DflPoint *observer,
                              const struct DflPoint *target,
                              bool *out);

// The first thing that blocks sight between two exact points. `out` is written only if there is one. In a 2D
// level, z is metres up.
enum DflStatus dfl_world_cast(const struct DflWorld *world,
                              const struct DflPoint *from,
                              const struct DflPoint *to,
                              struct DflRayHit *out,
                              bool *is_hit);

// Whether a unit of a radius in metres sees a threat from a position by standing up, or by leaning out.
enum DflStatus dfl_world_shots(const struct DflWorld *world,
                               const struct DflPoint *position,
                               const struct DflPoint *threat,
                               float radius,
                               struct DflShots *out);

// The best position within a walk of `range` metres that hides a crouching unit from all the threats.
enum DflStatus dfl_world_take_cover(const struct DflWorld *world,
                                    const struct DflPoint *from,
                                    const struct DflPoint *threats,
                                    size_t threat_count,
                                    float radius,
                                    float range,
                                    struct DflPoint *out,
                                    bool *is_found);

// The nearest position where a unit fits, without crossing a wall.
enum DflStatus dfl_world_nearest(const struct DflWorld *world,
                                 const struct DflPoint *position,
                                 float radius,
                                 struct DflPoint *out,
                                 bool *is_found);

// A position within a walk of `range` metres. The same seed gives the same one.
enum DflStatus dfl_world_random_reachable(const struct DflWorld *world,
                                          const struct DflPoint *from,
                                          float radius,
                                          float range,
                                          uint64_t seed,
                                          struct DflPoint *out,
                                          bool *is_found);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DEFILADE_H */
