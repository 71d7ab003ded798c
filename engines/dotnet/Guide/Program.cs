// Builds the scene of the guide round its script, and exits with 1 unless the guard hides.
using System.Threading;
using Defilade;
using Defilade.Unity;
using UnityEngine;

static T Add<T>(T component, float x, float y) where T : Component
{
    component.transform.position = new Vector3(x, y, 0);
    Object.Live.Add(component);
    component.Send("OnEnable");
    return component;
}

Add(new BoxCollider { size = new Vector3(20, 1, 20) }, 0, -0.5f);
Add(new BoxCollider { size = new Vector3(1, 3, 6) }, 0, 1.5f);
DefiladeWorld world = Add(new DefiladeWorld(), 0, 0);
DefiladeAgent agent = Add(new DefiladeAgent(), -6, 1);
Guard guard = Add(new Guard { gameObject = agent.gameObject, player = Add(new Component(), 8, 0).transform }, -6, 1);
Object.Live.ForEach(component => component.Send("Start"));
for (int frame = 0; frame < 400; frame += world.World == null ? 0 : 1)
{
    Thread.Sleep(1);
    Object.Live.ForEach(component => component.Send("Update"));
}
bool hasHidden = agent.State == AgentState.Arrived && !agent.Sees(guard.player.position);
return hasHidden && guard.transform.position.x > -3 ? 0 : 1;
