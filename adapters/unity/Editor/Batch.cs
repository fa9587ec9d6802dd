// The way in from the command line. Written from Unity's documentation, and NOT run in Unity.
//
//     Unity -batchmode -nographics -projectPath . -logFile - -executeMethod Framewise.Batch.Run -trials {trials} -traces {traces}
//
// There is no -quit, which would end the Editor before Play mode begins.
using System;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;

namespace Framewise
{
    public static class Batch
    {
        /// <summary>Entering Play mode reloads the scripts, which keeps SessionState and no static field.</summary>
        private const string IsAskedFor = "Framewise.Batch.IsAskedFor";

        public static void Run()
        {
            SessionState.SetBool(IsAskedFor, true);
            EditorSceneManager.playModeStartScene = null;
            EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Single);
            EditorApplication.EnterPlaymode();
        }

        [InitializeOnLoadMethod]
        private static void Listen() => EditorApplication.playModeStateChanged += OnPlayMode;

        private static void OnPlayMode(PlayModeStateChange change)
        {
            if (!SessionState.GetBool(IsAskedFor, false)) return;
            if (change == PlayModeStateChange.EnteredEditMode) TrialPlayer.Fail("Play mode ended before the trials did");
            if (change != PlayModeStateChange.EnteredPlayMode) return;
            try
            {
                TrialPlayer.Begin(new Adapter(GamesAdapter(), Argument("-trials")), Argument("-traces"));
            }
            catch (Exception error)
            {
                TrialPlayer.Fail(error.GetBaseException().Message);
            }
        }

        private static UnityAdapter GamesAdapter()
        {
            Type[] found = TypeCache.GetTypesDerivedFrom<UnityAdapter>().Where(type => !type.IsAbstract).ToArray();
            if (found.Length != 1)
                throw new InvalidOperationException($"one class must derive from Framewise.UnityAdapter, and {found.Length} do");
            return (UnityAdapter)Activator.CreateInstance(found[0]);
        }

        private static string Argument(string flag) =>
            Environment.GetCommandLineArgs().SkipWhile(word => word != flag).ElementAtOrDefault(1)
            ?? throw new ArgumentException("the command needs -trials {trials} -traces {traces}");
    }
}
