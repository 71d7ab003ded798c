// Each frees its object once, and never while a call on another thread uses it.
using Microsoft.Win32.SafeHandles;

namespace Defilade
{
    internal sealed class WorldHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public WorldHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.dfl_world_free(handle);
            return true;
        }
    }

    internal sealed class CrowdHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public CrowdHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.dfl_crowd_free(handle);
            return true;
        }
    }

    internal sealed class SceneHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public SceneHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.dfl_scene_free(handle);
            return true;
        }
    }

    internal sealed class DrawingHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public DrawingHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.dfl_drawing_free(handle);
            return true;
        }
    }

    internal sealed class RouteHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public RouteHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.dfl_route_free(handle);
            return true;
        }
    }

    internal sealed class FilterHandle : SafeHandleZeroOrMinusOneIsInvalid
    {
        public FilterHandle() : base(true) { }

        protected override bool ReleaseHandle()
        {
            Native.dfl_filter_free(handle);
            return true;
        }
    }
}
