framewise_library(combat FOLDERS . USES core engine)
