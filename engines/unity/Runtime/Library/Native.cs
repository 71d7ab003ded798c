// The C interface, as include/defilade.h declares it.
using System;
using System.Runtime.InteropServices;

namespace Defilade
{
    internal static unsafe class Native
    {
        private const string Library = "defilade_c";

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new DefiladeException(status, Marshal.PtrToStringUTF8(dfl_last_error()));
            }
        }

        /// <summary>The entries that a list has. They were written if the buffer had room for all.</summary>
        internal static int Count(Status status, UIntPtr count)
        {
            Check(status == Status.ShortBuffer ? Status.Ok : status);
            return checked((int)count);
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr dfl_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void dfl_world_free(IntPtr handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void dfl_crowd_free(IntPtr handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void dfl_scene_free(IntPtr handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void dfl_drawing_free(IntPtr handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void dfl_route_free(IntPtr handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void dfl_filter_free(IntPtr handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_open([MarshalAs(UnmanagedType.LPUTF8Str)] string path, out WorldHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_from_bytes(byte* bytes, UIntPtr count, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, out WorldHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_bake(SceneHandle scene, in BakeOptions options, out WorldHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_from_drawing(DrawingHandle drawing, out WorldHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_clone(WorldHandle world, out WorldHandle clone);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_prepare(WorldHandle world, float radius);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_to_bytes(WorldHandle world, byte* buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_warnings(WorldHandle world, byte* buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_route(WorldHandle world, in Point start, in Point goal, float radius, FilterHandle filter, RouteHandle route, [MarshalAs(UnmanagedType.U1)] out bool isFound);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_holds(WorldHandle world, RouteHandle route, [MarshalAs(UnmanagedType.U1)] out bool holds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_build_index(WorldHandle world, float radius, FilterHandle filter);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_build_corner_index(WorldHandle world, float radius, FilterHandle filter);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_route_set_smooth(RouteHandle route, [MarshalAs(UnmanagedType.U1)] bool isSmooth);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_floor_below(WorldHandle world, in Point point, out Point found, [MarshalAs(UnmanagedType.U1)] out bool isFound);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_snap(WorldHandle world, in Point point, float radius, FilterHandle filter, out Point found, [MarshalAs(UnmanagedType.U1)] out bool isFound);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_random_reachable(WorldHandle world, in Point from, float radius, float range, ulong seed, out Point found, [MarshalAs(UnmanagedType.U1)] out bool isFound);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_take_cover(WorldHandle world, in Point from, Point* threats, UIntPtr threatCount, float radius, float range, out Point found, [MarshalAs(UnmanagedType.U1)] out bool isFound);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_sees_with(WorldHandle world, in Point observer, float eyeHeight, in Point target, float targetHeight, [MarshalAs(UnmanagedType.U1)] out bool sees);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_is_clear(WorldHandle world, in Point from, in Point to, [MarshalAs(UnmanagedType.U1)] out bool isClear);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_hear(WorldHandle world, in Point source, float range, Point* listeners, UIntPtr listenerCount, Heard* buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_regions(WorldHandle world, Region* buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_chokes(WorldHandle world, Choke* buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_region_at(WorldHandle world, in Point position, out uint region);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_lines(WorldHandle world, Overlay overlay, Point* buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_add_box(WorldHandle world, in Point centre, double width, double depth, float height, double angle, out ulong obstacle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_add_disc(WorldHandle world, in Point centre, double radius, float height, out ulong obstacle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_move_obstacle(WorldHandle world, ulong obstacle, in Point centre, double angle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_remove_obstacle(WorldHandle world, ulong obstacle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_add_door(WorldHandle world, in Point post, in Point otherPost, out uint door);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_world_set_door(WorldHandle world, uint door, DoorState state);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_bake_options_init(out BakeOptions options, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_agent_options_init(out AgentOptions options, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_scene_new(out SceneHandle scene);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_scene_add_mesh(SceneHandle scene, float* vertices, UIntPtr vertexCount, int* triangles, UIntPtr triangleCount, Role role);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_scene_place_last(SceneHandle scene, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, double* transform, [MarshalAs(UnmanagedType.U1)] bool blocksSight);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_scene_set_last_area(SceneHandle scene, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float cost);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_scene_add_link(SceneHandle scene, LinkKind kind, in Point from, in Point to, [MarshalAs(UnmanagedType.U1)] bool isTwoWay, uint tag);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_scene_add_seeder(SceneHandle scene, double x, double y, double z);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_drawing_new(in Point corner, in Point opposite, double tile, out DrawingHandle drawing);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_drawing_add(DrawingHandle drawing, double* corners, UIntPtr cornerCount, [MarshalAs(UnmanagedType.U1)] bool blocksSight);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_route_new(out RouteHandle route);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_route_length(RouteHandle route, out double length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_route_positions(RouteHandle route, Point* buffer, UIntPtr capacity, out UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_filter_new(out FilterHandle filter);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_filter_set_area_cost(FilterHandle filter, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, float cost);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_filter_set_link_cost(FilterHandle filter, LinkKind kind, float factor);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_filter_set_crouch(FilterHandle filter, [MarshalAs(UnmanagedType.U1)] bool crouches);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_filter_set_doors(FilterHandle filter, [MarshalAs(UnmanagedType.U1)] bool opens, [MarshalAs(UnmanagedType.U1)] bool unlocks);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_filter_add_key(FilterHandle filter, uint door);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_new(IntPtr options, out CrowdHandle crowd);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_clone(CrowdHandle crowd, out CrowdHandle clone);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_add(CrowdHandle crowd, WorldHandle world, in Point position, in AgentOptions options, out uint agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_remove(CrowdHandle crowd, uint agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_set_options(CrowdHandle crowd, uint agent, in AgentOptions options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_set_filter(CrowdHandle crowd, uint agent, FilterHandle filter);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_open_doors(CrowdHandle crowd, WorldHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_go_to(CrowdHandle crowd, WorldHandle world, uint agent, in Point goal);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_follow(CrowdHandle crowd, WorldHandle world, uint agent, uint target);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_stop(CrowdHandle crowd, WorldHandle world, uint agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_add_flow(CrowdHandle crowd, WorldHandle world, Point* goals, UIntPtr count, out uint flow);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_set_flow(CrowdHandle crowd, WorldHandle world, uint flow, Point* goals, UIntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_join_flow(CrowdHandle crowd, WorldHandle world, uint agent, uint flow);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_remove_flow(CrowdHandle crowd, uint flow);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_set_position(CrowdHandle crowd, WorldHandle world, uint agent, in Point position);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_step(CrowdHandle crowd, WorldHandle world, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_agent(CrowdHandle crowd, WorldHandle world, uint agent, out Agent found);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status dfl_crowd_agents(CrowdHandle crowd, WorldHandle world, Agent* buffer, UIntPtr capacity, out UIntPtr count);
    }
}
