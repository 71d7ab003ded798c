// Agents that walk a world.
using System;
using static Defilade.Native;

namespace Defilade
{
    /// <summary>Agents that walk to their goals, keep off the walls and each other, and take turns at doors.</summary>
    public sealed unsafe class Crowd : IDisposable
    {
        internal readonly CrowdHandle Handle;

        /// <summary>With no agents.</summary>
        public Crowd(World world)
        {
            World = world;
            Check(dfl_crowd_new(IntPtr.Zero, out Handle));
        }

        /// <summary>One that goes on exactly as another does, for rollback.</summary>
        public Crowd(Crowd original)
        {
            World = original.World;
            Check(dfl_crowd_clone(original.Handle, out Handle));
        }

        /// <summary>The level that it walks.</summary>
        public World World { get; }

        /// <summary>Adds an agent, which stands until it has a goal, and returns its id.</summary>
        public uint Add(in Point position, in AgentOptions options)
        {
            Check(dfl_crowd_add(Handle, World.Handle, position, options, out uint agent));
            return agent;
        }

        /// <summary>The same with the default options.</summary>
        public uint Add(in Point position) => Add(position, AgentOptions.Default);

        /// <summary>Those who followed it stay where they are.</summary>
        public void Remove(uint agent) => Check(dfl_crowd_remove(Handle, agent));

        /// <summary>Changes an agent's radius, speed and acceleration.</summary>
        public void SetOptions(uint agent, in AgentOptions options) => Check(dfl_crowd_set_options(Handle, agent, options));

        /// <summary>Sets the areas, links, low passages and doors that an agent may use.</summary>
        public void SetFilter(uint agent, Filter filter) => Check(dfl_crowd_set_filter(Handle, agent, filter.Handle));

        /// <summary>Sends an agent to a position. For a target that moves, call it in every frame.</summary>
        public void GoTo(uint agent, in Point goal) => Check(dfl_crowd_go_to(Handle, World.Handle, agent, goal));

        /// <summary>Keeps an agent beside another.</summary>
        public void Follow(uint agent, uint target) => Check(dfl_crowd_follow(Handle, World.Handle, agent, target));

        /// <summary>Takes an agent's goal away.</summary>
        public void Stop(uint agent) => Check(dfl_crowd_stop(Handle, World.Handle, agent));

        /// <summary>Puts an agent where the game has moved it.</summary>
        public void SetPosition(uint agent, in Point position) => Check(dfl_crowd_set_position(Handle, World.Handle, agent, position));

        /// <summary>Moves every agent on by so many seconds, from 0 to 10.</summary>
        public void Step(float seconds) => Check(dfl_crowd_step(Handle, World.Handle, seconds));

        /// <summary>Opens each door that an agent asks for.</summary>
        public void OpenDoors() => Check(dfl_crowd_open_doors(Handle, World.Handle));

        /// <summary>Sends an agent to the nearest goal of a flow.</summary>
        public void JoinFlow(uint agent, uint flow) => Check(dfl_crowd_join_flow(Handle, World.Handle, agent, flow));

        /// <summary>Its agents stay where they are.</summary>
        public void RemoveFlow(uint flow) => Check(dfl_crowd_remove_flow(Handle, flow));

        /// <summary>Goals for many agents, who share one search for them. It returns the id of that flow.</summary>
        public uint AddFlow(ReadOnlySpan<Point> goals)
        {
            fixed (Point* first = goals)
            {
                Check(dfl_crowd_add_flow(Handle, World.Handle, first, (UIntPtr)goals.Length, out uint flow));
                return flow;
            }
        }

        /// <summary>Gives a flow other goals.</summary>
        public void SetFlow(uint flow, ReadOnlySpan<Point> goals)
        {
            fixed (Point* first = goals)
            {
                Check(dfl_crowd_set_flow(Handle, World.Handle, flow, first, (UIntPtr)goals.Length));
            }
        }

        /// <summary>Where an agent is, and what it does.</summary>
        public Agent Agent(uint agent)
        {
            Check(dfl_crowd_agent(Handle, World.Handle, agent, out Agent found));
            return found;
        }

        /// <summary>The same for all, in the order that they were added. It returns their number, and fills the span if all fit.</summary>
        public int Agents(Span<Agent> buffer)
        {
            fixed (Agent* first = buffer)
            {
                return Count(dfl_crowd_agents(Handle, World.Handle, first, (UIntPtr)buffer.Length, out UIntPtr count), count);
            }
        }

        /// <summary>Gives its memory back now. Otherwise the garbage collector does so in time.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
