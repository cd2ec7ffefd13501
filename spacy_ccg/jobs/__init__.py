"""Files through pipelines: in one process or several, into one stream or into shards."""
