framewise_library(measure FOLDERS . USES core)
