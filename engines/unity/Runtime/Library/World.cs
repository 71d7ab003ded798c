// A level, and every question about it.
using System;
using System.Text;
using static Defilade.Native;

namespace Defilade
{
    /// <summary>A level. Lengths are metres. A call that fills a span returns how many entries there are, and fills it only if all fit.</summary>
    public sealed unsafe class World : IDisposable
    {
        internal readonly WorldHandle Handle;

        private World(WorldHandle handle)
        {
            Handle = handle;
        }

        /// <summary>Reads any level file, and bakes it if it needs that.</summary>
        public static World Open(string path)
        {
            Check(dfl_world_open(path, out WorldHandle world));
            return new World(world);
        }

        /// <summary>The same from a file's bytes. Its name tells the format.</summary>
        public static World FromBytes(ReadOnlySpan<byte> bytes, string name)
        {
            fixed (byte* first = bytes)
            {
                Check(dfl_world_from_bytes(first, (UIntPtr)bytes.Length, name, out WorldHandle world));
                return new World(world);
            }
        }

        /// <summary>Bakes a scene. Any thread may do that.</summary>
        public static World Bake(Scene scene, in BakeOptions options)
        {
            Check(dfl_world_bake(scene.Handle, options, out WorldHandle world));
            return new World(world);
        }

        /// <summary>From a 2D level.</summary>
        public static World FromDrawing(Drawing drawing)
        {
            Check(dfl_world_from_drawing(drawing.Handle, out WorldHandle world));
            return new World(world);
        }

        /// <summary>A snapshot for another thread. Threads may share a world only while none edits it.</summary>
        public World Clone()
        {
            Check(dfl_world_clone(Handle, out WorldHandle clone));
            return new World(clone);
        }

        /// <summary>Builds what the first path, look and agent of a radius would.</summary>
        public void Prepare(float radius) => Check(dfl_world_prepare(Handle, radius));

        /// <summary>Speeds up the paths of one radius and filter, until an edit changes where it fits.</summary>
        public void BuildIndex(float radius, Filter filter = null) => Check(dfl_world_build_index(Handle, radius, Filter.HandleOf(filter)));

        /// <summary>Makes the smooth routes of one radius and filter quick, and the shortest. It outlasts edits that only block.</summary>
        public void BuildCornerIndex(float radius, Filter filter = null) => Check(dfl_world_build_corner_index(Handle, radius, Filter.HandleOf(filter)));

        /// <summary>A baked file of the level, without its obstacles.</summary>
        public byte[] ToBytes()
        {
            var bytes = new byte[Count(dfl_world_to_bytes(Handle, null, UIntPtr.Zero, out UIntPtr count), count)];
            fixed (byte* first = bytes)
            {
                Check(dfl_world_to_bytes(Handle, first, count, out _));
            }
            return bytes;
        }

        /// <summary>The choices of reading and baking that a user should hear of.</summary>
        public string[] Warnings()
        {
            var bytes = new byte[Count(dfl_world_warnings(Handle, null, UIntPtr.Zero, out UIntPtr count), count)];
            fixed (byte* first = bytes)
            {
                Check(dfl_world_warnings(Handle, first, count, out _));
            }
            return Encoding.UTF8.GetString(bytes).Split('\n', StringSplitOptions.RemoveEmptyEntries);
        }

        /// <summary>Puts the shortest way in a route, and returns whether there is one.</summary>
        public bool Path(in Point start, in Point goal, float radius, Route route, Filter filter = null)
        {
            Check(dfl_world_route(Handle, start, goal, radius, Filter.HandleOf(filter), route.Handle, out bool isFound));
            return isFound;
        }

        /// <summary>Whether every step of a route can still be taken.</summary>
        public bool Holds(Route route)
        {
            Check(dfl_world_holds(Handle, route.Handle, out bool holds));
            return holds;
        }

        /// <summary>The floor under an object's origin, which may be at its feet, its middle or its eyes.</summary>
        public Point? FloorBelow(in Point point)
        {
            Check(dfl_world_floor_below(Handle, point, out Point found, out bool isFound));
            return isFound ? found : (Point?)null;
        }

        /// <summary>Where a unit can stand that is meant by any point: below it, or else the nearest.</summary>
        public Point? Snap(in Point point, float radius = 0, Filter filter = null)
        {
            Check(dfl_world_snap(Handle, point, radius, Filter.HandleOf(filter), out Point found, out bool isFound));
            return isFound ? found : (Point?)null;
        }

        /// <summary>A position within a walk. The same seed gives the same one.</summary>
        public Point? RandomReachable(in Point from, ulong seed, float radius = 0, float range = float.PositiveInfinity)
        {
            Check(dfl_world_random_reachable(Handle, from, radius, range, seed, out Point found, out bool isFound));
            return isFound ? found : (Point?)null;
        }

        /// <summary>The best position within a walk that hides a crouching unit from all the threats.</summary>
        public Point? TakeCover(in Point from, ReadOnlySpan<Point> threats, float radius = 0, float range = 20)
        {
            fixed (Point* first = threats)
            {
                Check(dfl_world_take_cover(Handle, from, first, (UIntPtr)threats.Length, radius, range, out Point found, out bool isFound));
                return isFound ? found : (Point?)null;
            }
        }

        /// <summary>Whether eyes over one position see a point over another.</summary>
        public bool Sees(in Point observer, in Point target, float eyeHeight = 1.7f, float targetHeight = 1.7f)
        {
            Check(dfl_world_sees_with(Handle, observer, eyeHeight, target, targetHeight, out bool sees));
            return sees;
        }

        /// <summary>Whether nothing blocks sight between two exact points.</summary>
        public bool IsClear(in Point from, in Point to)
        {
            Check(dfl_world_is_clear(Handle, from, to, out bool isClear));
            return isClear;
        }

        /// <summary>The listeners that a noise reaches.</summary>
        public int Hear(in Point source, float range, ReadOnlySpan<Point> listeners, Span<Heard> buffer)
        {
            fixed (Point* ears = listeners)
            fixed (Heard* first = buffer)
            {
                return Count(dfl_world_hear(Handle, source, range, ears, (UIntPtr)listeners.Length, first, (UIntPtr)buffer.Length, out UIntPtr count), count);
            }
        }

        /// <summary>The open spaces.</summary>
        public int Regions(Span<Region> buffer)
        {
            fixed (Region* first = buffer)
            {
                return Count(dfl_world_regions(Handle, first, (UIntPtr)buffer.Length, out UIntPtr count), count);
            }
        }

        /// <summary>The narrow places between them.</summary>
        public int Chokes(Span<Choke> buffer)
        {
            fixed (Choke* first = buffer)
            {
                return Count(dfl_world_chokes(Handle, first, (UIntPtr)buffer.Length, out UIntPtr count), count);
            }
        }

        /// <summary>The id of the region at a position, or 0.</summary>
        public uint RegionAt(in Point position)
        {
            Check(dfl_world_region_at(Handle, position, out uint region));
            return region;
        }

        /// <summary>The two ends of each line that shows an overlay.</summary>
        public int Lines(Overlay overlay, Span<Point> buffer)
        {
            fixed (Point* first = buffer)
            {
                return Count(dfl_world_lines(Handle, overlay, first, (UIntPtr)buffer.Length, out UIntPtr count), count);
            }
        }

        /// <summary>Adds an upright box, and returns its handle. The angle turns from the first axis on the ground towards the second.</summary>
        public ulong AddObstacle(in Point centre, double width, double depth, float height = float.PositiveInfinity, double degrees = 0)
        {
            Check(dfl_world_add_box(Handle, centre, width, depth, height, degrees, out ulong obstacle));
            return obstacle;
        }

        /// <summary>The same for a cylinder.</summary>
        public ulong AddDisc(in Point centre, double radius, float height = float.PositiveInfinity)
        {
            Check(dfl_world_add_disc(Handle, centre, radius, height, out ulong obstacle));
            return obstacle;
        }

        /// <summary>Moves an obstacle, and gives it this angle.</summary>
        public void MoveObstacle(ulong obstacle, in Point centre, double degrees) => Check(dfl_world_move_obstacle(Handle, obstacle, centre, degrees));

        /// <summary>Leaves exactly what was beneath it.</summary>
        public void RemoveObstacle(ulong obstacle) => Check(dfl_world_remove_obstacle(Handle, obstacle));

        /// <summary>Hangs an open door between two posts, and returns its id.</summary>
        public uint AddDoor(in Point post, in Point otherPost)
        {
            Check(dfl_world_add_door(Handle, post, otherPost, out uint door));
            return door;
        }

        /// <summary>Opens, shuts or locks a door.</summary>
        public void SetDoor(uint door, DoorState state) => Check(dfl_world_set_door(Handle, door, state));

        /// <summary>Gives its memory back now. Otherwise the garbage collector does so in time.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
