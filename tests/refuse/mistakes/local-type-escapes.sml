val token = let datatype token = Token in Token end
