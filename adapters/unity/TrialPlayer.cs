// Plays the trials, a step to each frame, and then ends the Editor. Written from Unity's documentation, and NOT run in Unity.
// It is outside Editor/ because a component cannot be in there.
#if UNITY_EDITOR
using System.Collections;
using UnityEditor;
using UnityEngine;

namespace Framewise
{
    // After the game's own LateUpdate.
    [DefaultExecutionOrder(32000)]
    public sealed class TrialPlayer : MonoBehaviour
    {
        private Adapter adapter;
        private IEnumerator steps;

        public static void Begin(Adapter adapter, string tracesFile)
        {
            Time.captureDeltaTime = Time.fixedDeltaTime = (float)adapter.StepSeconds;
            Application.targetFrameRate = -1;
            Application.runInBackground = true;
            TrialPlayer player = new GameObject("Framewise").AddComponent<TrialPlayer>();
            DontDestroyOnLoad(player.gameObject);
            player.adapter = adapter;
            player.steps = adapter.Play(tracesFile);
            Application.logMessageReceived += player.OnLog;
        }

        public static void Fail(string cause)
        {
            Debug.LogError("framewise: " + cause);
            EditorApplication.Exit(1);
        }

        private void LateUpdate()
        {
            if (steps == null || steps.MoveNext()) return;
            // An exception in that last step has ended the run already.
            if (steps != null) EditorApplication.Exit(0);
            steps = null;
        }

        // Unity logs a component's exception, this one's too, and carries on.
        private void OnLog(string message, string stack, LogType type)
        {
            if (type != LogType.Exception || steps == null) return;
            steps = null;
            Fail($"in the trial {adapter.TrialId}: {message}\n{stack}");
        }
    }
}
#endif
