val stack : 'a list ref = ref []
